// What the GGT-NN's suites share. They train on the recipes of `edgewise train`, so a cell can be repeated with it.
import { createGgtnnTrainable, resolveConfig, type Ggtnn, type GgtnnConfig } from '@edgewise/ggtnn';
import type { Recipe } from '@edgewise/train/recipes';
import { train } from '@edgewise/training';
import type { Choice, Outcome, Score } from './suite.js';

type Setup = Omit<Choice, 'seed'>;

export function presetOf({ preset, overrides }: Setup): 'default' | 'paper' {
  resolveConfig(preset, overrides);
  return preset as 'default' | 'paper';
}

export function configOf({ preset, overrides }: Setup, { settings }: Recipe): GgtnnConfig {
  return resolveConfig(preset, { ...settings, ...overrides });
}

/** A longer story has more sentences and larger graphs, and recurrent memory reads it whole in each update. */
export function costOf({ updates, memory, graphs }: GgtnnConfig, { stories }: Recipe): number {
  const length = stories.reduce((sum, { steps }) => sum + steps.length, 0) / stories.length;
  return Math.ceil(updates * (memory === 'graph' && graphs === null ? Math.sqrt(length) : length));
}

export async function trainAndTest(
  choice: Choice,
  recipe: Recipe,
  test: (model: Ggtnn) => Promise<Record<string, Score>>,
): Promise<Omit<Outcome, 'overlap'>> {
  const { seed } = choice;
  const trainable = await createGgtnnTrainable({
    stories: recipe.stories,
    config: configOf(choice, recipe),
    seed,
    task: recipe.task,
  });
  try {
    const trained = await train(trainable, { seed });
    return { trained, file: trainable.toFile(), scores: await test(trainable.model) };
  } finally {
    trainable.model.dispose();
  }
}

export function shareSeen(test: string[], training: string[]): number {
  const seen = new Set(training);
  return test.filter((example) => seen.has(example)).length / test.length;
}
