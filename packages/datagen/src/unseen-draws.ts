import { InputError, Random } from '@edgewise/core';

export type Split = 'train' | 'validation' | 'test';

/** A whole number, or the least and the most. */
export type Range = number | readonly [least: number, most: number];

/** The split that owns a row or a machine. It depends on nothing else, so no choice of seeds can make two splits meet. */
export function splitOf(identity: string): Split {
  const tenth = new Random('split', identity).below(10);
  return tenth < 7 ? 'train' : tenth < 8 ? 'validation' : 'test';
}

const PATIENCE = 1_000;

interface Draws<T> {
  count: number;
  split: Split;
  /** What is drawn, in the plural, for the message. */
  what: string;
  draw: () => T;
  ownerOf: (item: T) => Split;
}

/** Items of one split. None repeats until new ones have run out. */
export function* drawFromSplit<T>({ count, split, what, draw, ownerOf }: Draws<T>): Generator<T> {
  const seen = new Set<string>();
  for (let made = 0, misses = 0; made < count;) {
    const item = draw();
    const key = JSON.stringify(item);
    if (!seen.has(key) && ownerOf(item) === split) {
      seen.add(key);
      [made, misses] = [made + 1, 0];
      yield item;
    } else if (++misses === PATIENCE) {
      if (seen.size === 0) {
        throw new InputError(
          `There are so few such ${what} that none falls to the ${split} split.`,
          'Allow larger ones.',
        );
      }
      seen.clear();
      misses = 0;
    }
  }
}

export function checkWhole(what: string, value: number, least: number): void {
  if (!Number.isSafeInteger(value) || value < least) {
    throw new InputError(`${what} is ${value}.`, `Give a whole number of at least ${least}.`);
  }
}

export function checkedRange(what: string, range: Range): [least: number, most: number] {
  const [least, most] = typeof range === 'number' ? [range, range] : range;
  checkWhole(`The least ${what}`, least, 1);
  checkWhole(`The greatest ${what}`, most, least);
  return [least, most];
}
