import { generateBabi } from '@edgewise/babi-tasks';
import { createGgtnnTrainable, resolveConfig, type Ggtnn } from '@edgewise/ggtnn';
import { train } from '@edgewise/training';

/** A model that learns bAbI task 1 in about a second, for the tests of the apps. */
export async function trainSmallModel(): Promise<Ggtnn> {
  const config = resolveConfig('default', {
    updates: 250,
    rate: 0.01,
    batch: 16,
    rounds: 0,
    questionRounds: 1,
  });
  const stories = generateBabi(1, { examples: 200, seed: 1 });
  const trainable = await createGgtnnTrainable({ stories, config, seed: 1, task: { name: 'babi', task: 1 } });
  await train(trainable);
  return trainable.model;
}
