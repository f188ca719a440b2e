import { checkLimit, InputError } from '@edgewise/core';

/** `train@2.tfrecord` stands for `train-00000-of-00002.tfrecord` and the next. Any other path is itself. */
export function shardPaths(path: string): string[] {
  const match = /@(\d+)(\.[^/\\@]*)?$/.exec(path);
  if (!match) return [path];
  const [, digits, extension = ''] = match;
  const count = Number(digits);
  checkLimit('shards', count, { file: path });
  if (count === 0)
    throw new InputError('There cannot be 0 shards.', 'Put 1 or more after the @.', { file: path });
  const padded = (number: number): string => String(number).padStart(5, '0');
  return Array.from(
    { length: count },
    (_, shard) => `${path.slice(0, match.index)}-${padded(shard)}-of-${padded(count)}${extension}`,
  );
}
