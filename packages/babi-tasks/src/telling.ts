// What the generators share. They know a story's facts directly, and never consult its target graphs.
import type { Random } from '@edgewise/core';
import type { Answer, Question, Step } from '@edgewise/graph-encoding';
import { MOVE } from './wording.js';

/** Makes one story's text and answers. */
export type Teller = (random: Random) => Step[];

export interface Cast {
  people: string[];
  rooms: string[];
}

export const HOUSE: Cast = {
  people: ['Mary', 'John', 'Daniel', 'Sandra'],
  rooms: ['bathroom', 'hallway', 'garden', 'office', 'bedroom', 'kitchen'],
};

export const TOWN: Cast = {
  people: ['Mary', 'Fred', 'Bill', 'Julie'],
  rooms: ['school', 'park', 'office', 'kitchen', 'cinema', 'bedroom'],
};

/** The official rhythm: two sentences, then a question if one can be asked, until there have been five. */
export function inPairs(tell: () => string, ask: () => Question | undefined): Step[] {
  const steps: Step[] = [];
  for (let asked = 0; asked < 5;) {
    steps.push({ text: tell() }, { text: tell() });
    const next = ask();
    if (!next) continue;
    steps.push(next);
    asked++;
  }
  return steps;
}

export function asking(question: string, answer: Answer | boolean): Question {
  return { question, answer: answer === true ? 'yes' : answer === false ? 'no' : answer };
}

export function statements(texts: string[]): Step[] {
  return texts.map((text) => ({ text }));
}

export function movesTo(random: Random, room: string): string {
  return `${random.pick(MOVE)} to the ${room}`;
}

export function pickOther<T>(random: Random, items: T[], ...excluded: (T | undefined)[]): T {
  return random.pick(items.filter((item) => !excluded.includes(item)));
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

/** Merges queues at random, keeping the order within each. */
export function interleaved<T>(random: Random, queues: T[][]): T[] {
  const merged: T[] = [];
  for (let open = queues; open.length > 0; open = open.filter((queue) => queue.length > 0))
    merged.push(random.pick(open).shift()!);
  return merged;
}
