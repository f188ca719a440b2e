import { firstExamples, isQuestion, type Story } from '@edgewise/graph-encoding';
import { findBabiFile, readStories } from '@edgewise/graph-io/node';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../../tools/shared-data.js';
import { generateBabi, PUBLISHED, TASKS } from '../src/index.js';
import { solve } from './solver.js';

const NUMBERS = TASKS.map(({ number }) => number);
const official = async (task: number, split: 'train' | 'test') =>
  readStories(await findBabiFile(shared('data/babi/en'), task, split));

function mistakes(stories: Story[]) {
  return stories.flatMap(({ steps }) => {
    const told: string[] = [];
    return steps.filter((step) => {
      if (!isQuestion(step)) return told.push(step.text) < 0;
      const [given, found] = [step.answer, solve(told, step.question)].map((answer) => [answer ?? []].flat());
      return (step.ordered ? given : given.toSorted()).join().toLowerCase() !== found.join();
    });
  });
}

const texts = (stories: Story[]) =>
  stories.flatMap(({ steps }) => steps.map((step) => (isQuestion(step) ? step.question : step.text)));
const vocabulary = (stories: Story[]) =>
  [...new Set(texts(stories).flatMap((text) => text.split(/\b/)))].sort();
const pairsOfWords = (stories: Story[]) =>
  new Set(
    texts(stories).flatMap((text) =>
      text.split(' ').map((word, index, words) => `${words[index - 1]} ${word}`),
    ),
  );
const meanLength = (stories: Story[]) => texts(stories).length / stories.length;

describe.each(NUMBERS)('task %i', (task) => {
  const stories = generateBabi(task, { examples: 1000, seed: 1 });

  test('the solver agrees with every generated answer', () => {
    expect(stories.flatMap(({ steps }) => steps.filter(isQuestion))).toHaveLength(1000);
    expect(mistakes(stories)).toEqual([]);
  });

  test('the seed and the split decide the stories', () => {
    const start = firstExamples(stories, 23);
    expect(generateBabi(task, { examples: 23, seed: 1 })).toEqual(start);
    expect(generateBabi(task, { examples: 23, seed: 2 })).not.toEqual(start);
    expect(generateBabi(task, { examples: 23, seed: 1, split: 'test' })).not.toEqual(start);
  });

  describe.skipIf(!hasShared)('against the official files (skipped without the shared data)', () => {
    test('the solver answers them', async () => {
      // A few of task 5's official answers are not the latest giving.
      const allowed = task === 5 ? 6 : 0;
      for (const split of ['train', 'test'] as const) {
        expect(mistakes(await official(task, split)).length).toBeLessThanOrEqual(allowed);
      }
    });

    test('the wording and the length of the stories match', async () => {
      const theirs = await official(task, 'train');
      expect(vocabulary(stories)).toEqual(vocabulary(theirs));
      const known = pairsOfWords(theirs);
      const ours = [...pairsOfWords(stories)];
      expect(ours.filter((pair) => known.has(pair)).length / ours.length).toBeGreaterThan(0.95);
      expect(Math.abs(meanLength(stories) / meanLength(theirs) - 1)).toBeLessThan(0.12);
    });
  });
});

test('refuses a task that does not exist', () => {
  expect(() => generateBabi(21)).toThrow('no bAbI task 21');
});

test("the published errors have the poster's mean", () => {
  const [{ errors }] = PUBLISHED.babi;
  expect(errors.reduce((sum, error) => sum + error) / 20).toBeCloseTo(2.37, 1);
});
