import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { finished } from '../../../tools/run-cli.js';

const app = fileURLToPath(new URL('sample-app.js', import.meta.url));
const start = (...args: string[]) => spawn(process.execPath, [app, ...args]);

test('bad input exits with 2, a safe message and no stack', async () => {
  expect(await finished(start('refuse'))).toEqual({
    status: 2,
    stdout: '',
    stderr: 'error: a\\u001b.txt:3: It is wrong. Mend it.\n',
  });
});

test('bad usage exits with 2, and help with 0', async () => {
  expect(await finished(start('refuse', '--what'))).toMatchObject({ status: 2, stdout: '' });
  expect(await finished(start('--help'))).toMatchObject({ status: 0, stderr: '' });
});

test('a bug exits with 1 and its stack', async () => {
  const { status, stderr } = await finished(start('crash'));
  expect(status).toBe(1);
  expect(stderr).toContain('sample-app.js');
});

test('a closed pipe ends the command quietly', async () => {
  const child = start('flood');
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect((await once(child, 'close'))[0]).toBe(0);
  expect(stderr).toBe('');
});

test('logs go to standard error', async () => {
  const { stdout, stderr } = await finished(start('log'));
  expect(stdout).toBe('');
  expect(JSON.parse(stderr)).toMatchObject({ msg: 'working', update: 7 });
});

test('relaxed SIMD reaches a worker', async () => {
  expect((await finished(start('simd'))).stdout).toBe('true\n');
});
