// TensorBoard itself must show a run's curves. Set EDGEWISE_TENSORBOARD to its program; otherwise this is skipped.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { appCli } from '../run-cli.js';

const program = process.env.EDGEWISE_TENSORBOARD;
const cli = appCli('cli');

test.skipIf(!program)('TensorBoard serves the loss and accuracy of a run', async () => {
  const { status } = await cli.run(
    'train babi --task 1 --updates 100 --threads 1 --out m.safetensors --log-dir logs/run'.split(' '),
  );
  expect(status).toBe(0);
  const server = spawn(program!, [
    '--logdir',
    cli.path('logs'),
    '--host',
    '127.0.0.1',
    '--port',
    '0',
    '--load_fast',
    'false',
  ]);
  onTestFinished(() => void server.kill());
  let address: string | undefined;
  for await (const line of createInterface(server.stderr)) {
    address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address) break;
  }
  const scalars = async (query: string) => (await fetch(`${address}/data/plugin/scalars/${query}`)).json();
  const tags = async () => Object.keys((await scalars('tags')).run ?? {});
  await expect
    .poll(async () => (await tags()).join(), { timeout: 30_000, interval: 500 })
    .toMatch(/accuracy/);
  const curve = async (pattern: RegExp): Promise<[time: number, step: number, value: number][]> =>
    scalars(`scalars?run=run&tag=${encodeURIComponent((await tags()).find((tag) => pattern.test(tag))!)}`);

  const [loss, accuracy] = [await curve(/loss/), await curve(/accuracy/)];
  console.log(`${(await tags()).join(', ')}: ${loss.length} points of loss, ${accuracy.length} of accuracy`);
  expect(loss.at(-1)![1]).toBe(100);
  expect(loss.at(-1)![2]).toBeLessThan(loss[0][2]);
  expect(accuracy.at(-1)![2]).toBeGreaterThan(0.5);
});
