import { InputError, Random } from '@edgewise/core';
import { firstExamples, isQuestion, type Story } from '@edgewise/graph-encoding';
import { deduction, induction, paths, positions, sizes, twoArguments } from './relation-stories.js';
import { withTargetGraphs } from './target-graphs.js';
import { checkTask } from './tasks.js';
import type { Teller } from './telling.js';
import {
  compoundCoreference,
  conjunction,
  coreference,
  indefinite,
  motivations,
  negation,
  times,
} from './whereabouts-stories.js';
import {
  counting,
  lists,
  singleFact,
  threeArguments,
  threeFacts,
  twoFacts,
  yesOrNo,
} from './world-stories.js';

const TELLERS: Record<number, Teller> = {
  1: singleFact,
  2: twoFacts,
  3: threeFacts,
  4: twoArguments,
  5: threeArguments,
  6: yesOrNo,
  7: counting,
  8: lists,
  9: negation,
  10: indefinite,
  11: coreference,
  12: conjunction,
  13: compoundCoreference,
  14: times,
  15: deduction,
  16: induction,
  17: positions,
  18: sizes,
  19: paths,
  20: motivations,
};

export interface BabiOptions {
  /** How many questions; 1,000 by default. Fewer are always the first of more. */
  examples?: number;
  seed?: number;
  /** Each split is its own random stream. As in the official files, a small task may repeat a story by chance. */
  split?: 'train' | 'validation' | 'test';
}

/** Seeded stories in the official wording, with their target graphs. */
export function generateBabi(task: number, options?: BabiOptions): Story[] {
  return [...streamBabi(task, options)];
}

/** The same stories, made as they are asked for. Bad options are refused at once. */
export function streamBabi(
  task: number,
  { examples = 1000, seed = 0, split = 'train' }: BabiOptions = {},
): Generator<Story> {
  checkTask(task);
  if (!Number.isSafeInteger(examples) || examples < 0) {
    throw new InputError(`The number of examples is ${examples}.`, 'Give a whole number.');
  }
  const random = new Random('babi', task, seed, split);
  return (function* () {
    for (let left = examples; left > 0;) {
      const story = { steps: TELLERS[task](random) };
      yield* withTargetGraphs(task, firstExamples([story], left));
      left -= story.steps.filter(isQuestion).length;
    }
  })();
}
