import type { AnswerForm, Operation, Term } from '@edgewise/graph-encoding';
import { expect, test } from 'vitest';
import { droppedToken, learnCues, learnYesOrNoOpenings, missesYesOrNo } from '../src/word-cues.js';

/** A word such as `clean:drop` is the mention of a hop with that operation. */
function reading(text: string, form: AnswerForm = 'count', term?: Term) {
  const parts = text.split(' ').map((part) => part.split(':'));
  const tokens = parts.map(([word]) => ({
    text: word,
    word,
    start: 0,
    end: 0,
    nodes: [],
    values: [],
    terms: [],
  }));
  const hops = parts.flatMap(([, operation], at) =>
    operation ? [{ operation: operation as Operation, mention: tokens[at], term }] : [],
  );
  return { tokens, form, hops };
}

const lessons = [
  'count not clean:drop stops',
  'count stops not passing dirty:avoid ones',
  'count stops passing dirty:keep ones',
  ...Array.from({ length: 10 }, () => 'count big:keep stops'),
].map((text) => reading(text));
const cues = new Map(learnCues(lessons).map((cue) => [cue.word, cue]));
const dropped = (text: string) => droppedToken(reading(text), cues, (word) => word !== 'miles')?.text;

test('a reading that was taught drops nothing', () => {
  expect(dropped('count not big:drop stops')).toBeUndefined();
  expect(dropped('count stops not passing big:avoid ones')).toBeUndefined();
});

test('an unknown word, or a "not" with no effect, is dropped', () => {
  expect(dropped('count big:keep stops miles')).toBe('miles');
  expect(dropped('count not big:keep stops')).toBe('not');
});

test('a negation is not explained by an effect that it had only before another word', () => {
  expect(dropped('count stops not dirty:avoid')).toBe('not');
});

test('an opening that always asked for yes or no allows no other answer', () => {
  const flag: Term = { role: 'property', name: 'open', type: 'boolean' };
  const openings = learnYesOrNoOpenings([
    reading('can i reach bank:seed', 'any'),
    reading('is bank:read open', 'one', flag),
    reading('can you reach bank:seed', 'any'),
    reading('can you count bank:seed'),
  ]);
  expect(openings).toEqual(['can i', 'is @']);
  expect(missesYesOrNo(reading('can i count oval:seed'), openings)).toBe(true);
  expect(missesYesOrNo(reading('can i see oval:seed', 'any'), openings)).toBe(false);
  expect(missesYesOrNo(reading('can you list oval:seed', 'set'), openings)).toBe(false);
});
