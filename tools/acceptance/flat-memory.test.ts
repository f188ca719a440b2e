import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { generateBabi } from '@edgewise/babi-tasks';
import { generateClevr } from '@edgewise/datagen';
import { resolveConfig } from '@edgewise/ggtnn';
import { createReaderTrainable } from '@edgewise/mac-reader';
import { tf } from '@edgewise/nn';
import { clevrRecipe } from '@edgewise/train/reader-recipes';
import { train } from '@edgewise/training';
import { trainInNode } from '@edgewise/training/node';
import { afterAll, expect, test, vi } from 'vitest';
import { trainSmallModel } from '../small-model.js';

vi.setConfig({ testTimeout: 900_000 });
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const folder = mkdtempSync(join(tmpdir(), 'edgewise-memory-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** A full collection can be rarer than one a run, so garbage would pass for growth. */
function residentBytes() {
  collectGarbage();
  return process.memoryUsage.rss();
}

/** The start is warm-up, so the second and last quarters' medians are compared. */
function expectFlat(what: string, samples: number[]) {
  const median = (quarter: number) => {
    const part = samples.slice((quarter * samples.length) / 4, ((quarter + 1) * samples.length) / 4);
    return part.sort((a, b) => a - b)[part.length >> 1] / 2 ** 20;
  };
  console.log(
    `${what}: ${median(1).toFixed(1)} MiB in the second quarter, ${median(3).toFixed(1)} MiB in the last.`,
  );
  expect(median(3) - median(1)).toBeLessThan(8);
}

async function askMany(what: string, ask: (i: number) => Promise<unknown>) {
  const tensors = tf.memory().numTensors;
  const samples: number[] = [];
  for (let i = 0; i < 100_000; i++) {
    await ask(i);
    if (i % 2500 === 0) samples.push(residentBytes());
  }
  expect(tf.memory().numTensors).toBe(tensors);
  expectFlat(what, samples);
}

test('memory is flat over 20,000 updates with checkpoints, on two threads', async () => {
  const checkpoint = join(folder, 'model.checkpoint');
  const module = pathToFileURL(createRequire(import.meta.url).resolve('@edgewise/ggtnn'));
  const config = resolveConfig('default', { updates: 20_000, batch: 8 });
  const input = { stories: generateBabi(2, { examples: 1000, seed: 1 }), config };
  const samples: number[] = [];
  const onProgress = () => samples.push(residentBytes());
  await trainInNode(
    { module, factory: 'createGgtnnTrainable', input },
    { threads: 2, checkpoint, logDir: folder, onProgress },
  );
  expect(existsSync(checkpoint)).toBe(true);
  expectFlat('Training', samples);
});

test('memory is flat over 100,000 questions about stories, each with new names', async () => {
  const model = await trainSmallModel();
  await askMany('Stories', async (i) => {
    const steps = [{ text: `Person${i} went to the room${i}.` }, { question: `Where is Person${i}?` }];
    expect((await model.run([{ steps }]))[0]).toHaveLength(2);
  });
});

test('memory is flat over 100,000 questions about a graph, half of them with new names', async () => {
  const types = ['StationProperty', 'StationAdjacent'];
  const trainable = await createReaderTrainable(
    clevrRecipe({ types, examples: 2000, overrides: { width: 32, updates: 400 } }),
  );
  await train(trainable);
  const examples = [...generateClevr({ count: 50, types, split: 'test', questionsPerGraph: 50 })];
  const graph = trainable.model.open(examples[0].graph);
  let answered = 0;
  await askMany('Graph', async (i) => {
    const question = i % 2 ? examples[(i >> 1) % examples.length].english : `How big is Nowhere${i}?`;
    if ((await graph.ask(question)).answer !== null) answered++;
  });
  expect(answered).toBeGreaterThan(5000);
});
