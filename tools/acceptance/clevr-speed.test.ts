// The whole `generate clevr` command at full size, against the original generator's 2.9 examples a second.
import { expect, test } from 'vitest';
import { appCli } from '../run-cli.js';

const cli = appCli('cli');
const [ORIGINAL, COUNT] = [2.9, 2000];

test.each([
  ['jsonl', 100],
  ['tfrecords', 100],
  ['yaml', 10],
])('.%s is written at least %i times as fast as the original writes', async (extension, times) => {
  const start = performance.now();
  const { status } = await cli.run(
    `generate clevr --size full --count ${COUNT} --out out.${extension}`.split(' '),
  );
  const rate = COUNT / ((performance.now() - start) / 1000);
  console.log(
    `${extension}: ${rate.toFixed(0)} examples/s, ${(rate / ORIGINAL).toFixed(0)} times the original`,
  );
  expect(status).toBe(0);
  expect(rate).toBeGreaterThanOrEqual(times * ORIGINAL);
});
