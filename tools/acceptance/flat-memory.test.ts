import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { generateBabi } from '@edgewise/babi-tasks';
import { resolveConfig } from '@edgewise/ggtnn';
import { tf } from '@edgewise/nn';
import { trainInNode } from '@edgewise/training/node';
import { afterAll, expect, test, vi } from 'vitest';
import { trainSmallModel } from '../small-model.js';

vi.setConfig({ testTimeout: 900_000 });
const folder = mkdtempSync(join(tmpdir(), 'edgewise-memory-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Collection makes memory a saw, and the start is warm-up, so the second and last quarters' medians are compared. */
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
    if (i % 100 === 0) samples.push(process.memoryUsage.rss());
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
  const onProgress = () => samples.push(process.memoryUsage.rss());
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
