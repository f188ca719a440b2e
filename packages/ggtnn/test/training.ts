import { train } from '@edgewise/training';
import { createGgtnnTrainable, resolveConfig } from '../src/index.js';

export async function trained(
  stories,
  settings = {},
  { preset = 'default', seed = 1, parts = undefined } = {},
) {
  const trainable = await createGgtnnTrainable({
    stories,
    config: resolveConfig(preset, settings),
    seed,
    parts,
  });
  await train(trainable, { seed });
  return trainable.model;
}

/** Settings that are enough for the simplest tasks, in about a second. */
export const QUICK = { updates: 300, batch: 16, rounds: 0, questionRounds: 1 };
