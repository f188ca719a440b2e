import { createReadStream, existsSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip, createInflate } from 'node:zlib';
import { InputError, type Place } from '@edgewise/core';
import { HEADER_BYTES, isHeader } from './frame.js';
import { RecordParser, type ReadOptions } from './record-parser.js';
import { shardPaths } from './shards.js';

const CHUNK_BYTES = 2 ** 18;

/** A path, a sharded path such as `train@8.tfrecord`, several paths, or a stream of bytes. */
export type RecordSource = string | string[] | AsyncIterable<Uint8Array>;

/** Streams records in flat memory. Gzip and zlib are recognised by content. */
export async function* readRecords<Value = Uint8Array>(
  source: RecordSource,
  options: ReadOptions<Value> = {},
): AsyncGenerator<Value> {
  let skipped = 0;
  const onSkip = options.onSkip && ((error: InputError): void => options.onSkip!(error, ++skipped));
  const parts =
    typeof source === 'string' || Array.isArray(source)
      ? [source].flat().flatMap((path) => (existsSync(path) ? [path] : shardPaths(path)))
      : [source];
  for (const part of parts) {
    const file = typeof part === 'string' ? part : options.file;
    const parser = new RecordParser({ decode: options.decode, onSkip, file });
    const chunks = typeof part === 'string' ? createReadStream(part, { highWaterMark: CHUNK_BYTES }) : part;
    try {
      for await (const chunk of decompressed(chunks)) for (const value of parser.push(chunk)) yield value;
    } catch (error) {
      throw explained(error, parser.place);
    }
    parser.end();
  }
}

function explained(error: unknown, place: Place): unknown {
  if (!(error instanceof Error)) return error;
  const { code = '', syscall, message }: NodeJS.ErrnoException = error;
  if (String(code).startsWith('Z_')) {
    const problem = `The compressed data is damaged or cut short here or soon after (${message}).`;
    return new InputError(problem, 'Copy or write the file again.', place);
  }
  if (syscall === undefined) return error;
  const problem = code === 'ENOENT' ? 'There is no such file.' : `This cannot be read as a file (${code}).`;
  return new InputError(problem, 'Check the path.', { file: place.file });
}

async function* decompressed(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const iterator = source[Symbol.asyncIterator]();
  try {
    let head: Uint8Array = new Uint8Array(0);
    while (head.length < HEADER_BYTES) {
      const next = await iterator.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
    let given = head.length;
    const whole = async function* (): AsyncGenerator<Uint8Array> {
      yield head;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
        given += next.value.length;
        yield next.value;
      }
    };
    const inflater = inflaterFor(head)?.({ chunkSize: CHUNK_BYTES });
    // A failure destroys the pipeline's last stream, so it surfaces through the iteration.
    yield* inflater ? pipeline(Readable.from(whole(), { highWaterMark: 1 }), inflater, () => {}) : whole();
    // Node ends quietly at bytes that start no member, which would lose the records after them.
    if (inflater && inflater.bytesWritten < given) {
      throw Object.assign(new Error('other bytes follow its end'), { code: 'Z_DATA_ERROR' });
    }
  } finally {
    await iterator.return?.();
  }
}

/** The header's checksum is tried first, since a plain file's first length can look like either magic. */
function inflaterFor(head: Uint8Array): typeof createInflate | typeof createGunzip | undefined {
  if (isHeader(head, 0)) return undefined;
  if (head[0] === 0x1f && head[1] === 0x8b && head[2] === 8) return createGunzip;
  // A length has zeros in its upper half, so a damaged plain header is not mistaken for zlib.
  const isLength = head.subarray(4, 8).every((byte) => byte === 0) && head.length >= HEADER_BYTES;
  const isZlib = (head[0] & 0x8f) === 8 && (head[0] * 256 + head[1]) % 31 === 0;
  return isZlib && !isLength ? createInflate : undefined;
}
