import type { Settings } from '@edgewise/app-kit';
import { resolveConfig } from '@edgewise/ggtnn';
import { firstExamples } from '@edgewise/graph-encoding';
import { readStories } from '@edgewise/graph-io/node';
import type { TrainingJob } from '@edgewise/training/node';
import { automatonRecipe, babiRecipe, turingRecipe, type Recipe } from './recipes.js';
import { runTraining } from './run-training.js';
import type { AutomatonFlags, BabiFlags, StoryFlags, TuringFlags } from './story-commands.js';
import { overridesOf } from './training-flags.js';

export function trainBabi(flags: BabiFlags): Promise<void> {
  return trainGgtnn(flags, () => babiRecipe(flags));
}

export function trainAutomaton(flags: AutomatonFlags): Promise<void> {
  return trainGgtnn(flags, () => automatonRecipe(flags));
}

export function trainTuring(flags: TuringFlags): Promise<void> {
  return trainGgtnn(flags, () => turingRecipe(flags));
}

export function trainStories(files: string[], flags: StoryFlags): Promise<void> {
  return trainGgtnn(flags, async () => {
    const perFile = [];
    for (const file of files) perFile.push(await readStories(file));
    const stories = firstExamples(perFile.flat(), flags.examples ?? Infinity);
    return { stories, settings: {}, task: { name: 'stories' } };
  });
}

async function trainGgtnn(flags: StoryFlags, recipe: () => Recipe | Promise<Recipe>): Promise<void> {
  const { preset, seed, graphs, rounds, questionRounds } = flags;
  const overrides = await overridesOf(flags, { graphs, rounds, questionRounds });
  // A mistyped setting is refused before the data is read.
  resolveConfig(preset, overrides);
  await runTraining(flags, async () => ggtnnJob(await recipe(), { preset, seed, overrides }));
}

export function ggtnnJob(
  { stories, settings, task }: Recipe,
  { preset = 'default', seed = 1, overrides }: { preset?: string; seed?: number; overrides: Settings },
): TrainingJob {
  return {
    module: new URL(import.meta.resolve('@edgewise/ggtnn')),
    factory: 'createGgtnnTrainable',
    input: { stories, config: resolveConfig(preset, { ...settings, ...overrides }), seed, task },
  };
}
