// The article's reader: its time and accuracy, and training from the original's files.
import { beforeAll, expect, test } from 'vitest';
import { appCli } from '../run-cli.js';
import { hasShared, shared } from '../shared-data.js';

const cli = appCli('cli');

async function run(...args: string[]) {
  const { status, stdout, stderr } = await cli.run(args);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

async function accuracy(model: string, file: string) {
  const score = JSON.parse(await run('evaluate', model, file, '--json'));
  console.log(`${model} on ${file}: ${score.accuracy} of ${score.count}`);
  return score.accuracy;
}

const generate = (out: string, ...flags: string[]) =>
  run('generate', 'clevr', '--types', 'StationProperty', '--out', out, ...flags);
let seconds: number;

beforeAll(async () => {
  const began = performance.now();
  await run('train', 'clevr', '--preset', 'article', '--types', 'StationProperty', '--out', 'model');
  seconds = (performance.now() - began) / 1000;
  console.log(`train clevr --preset article: ${seconds.toFixed(2)} s`);
  await generate('fresh.jsonl', '--count', '10000', '--split', 'test', '--seed', '2027');
}, 120_000);

test('the whole command takes at most 5 s', () => {
  expect(seconds).toBeLessThan(5);
});

test('it scores 99.9% on fresh graphs', async () => {
  expect(await accuracy('model', 'fresh.jsonl')).toBeGreaterThanOrEqual(0.999);
}, 120_000);

test.skipIf(!hasShared)(
  "it scores 99% on the original generator's questions",
  async () => {
    expect(await accuracy('model', shared('data/clevr/StationProperties.yaml.gz'))).toBeGreaterThanOrEqual(
      0.99,
    );
  },
  120_000,
);

test.each(['tfrecords', 'yaml'])(
  'it trains from %s',
  async (format) => {
    await generate(`train.${format}`, '--count', '4000');
    await run('train', 'clevr', `train.${format}`, '--preset', 'article', '--out', format);
    expect(await accuracy(format, 'fresh.jsonl')).toBeGreaterThanOrEqual(0.99);
  },
  180_000,
);
