import type { Random } from '@edgewise/core';

export type ClevrSplit = 'train' | 'validation' | 'test';

const SPLITS: ClevrSplit[] = ['train', 'validation', 'test'];
const ONSETS = 'b br c ch cl d dr f g gr h k l m n p pr r s sh st t th v w'.split(' ');
const VOWELS = 'a e i o u ea oo'.split(' ');
const ENDINGS = 'bury by combe dale den field ford gate ham hurst ley mere stead ton wick worth'.split(' ');
export const PLACE_WORDS: string[] = 'Street Road Park Hill Square Bridge Cross Green Lane Quay'.split(' ');

/** An invented word such as "Brookaton". Its letters decide its split, so no word is in two. */
export function placeWord(random: Random, split: ClevrSplit): string {
  for (;;) {
    let word = '';
    for (let left = random.between(1, 2); left > 0; left--) word += random.pick(ONSETS) + random.pick(VOWELS);
    word += random.pick(ENDINGS);
    let sum = 0;
    for (let i = 0; i < word.length; i++) sum += word.charCodeAt(i);
    if (SPLITS[sum % SPLITS.length] === split) return word[0].toUpperCase() + word.slice(1);
  }
}

/** Distinct names of one or two words, the second taken from `suffixes`. */
export function wordNames(random: Random, count: number, split: ClevrSplit, suffixes: string[]): string[] {
  const names = new Set<string>();
  while (names.size < count) {
    const word = placeWord(random, split);
    names.add(random.chance(0.5) ? word : `${word} ${random.pick(suffixes)}`);
  }
  return [...names];
}

/** Half of the numbers below twice the count, so that a number says nothing about whether it is a name. */
export function numberNames(random: Random, count: number): string[] {
  const numbers = Array.from({ length: 2 * count }, (_, number) => number);
  return random.sample(numbers, count).map(String);
}
