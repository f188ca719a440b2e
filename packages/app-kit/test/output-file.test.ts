import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { prepareOutput } from '../src/index.js';

let folder: string;
let path: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'edgewise-'));
  path = join(folder, 'out.txt');
});
afterEach(() => rmSync(folder, { recursive: true }));

function* failing() {
  yield 'x'.repeat(100_000);
  throw new Error('the source failed');
}

test('writes pieces in order, into a folder that it makes', async () => {
  const output = await prepareOutput(join(folder, 'a', 'b.txt'));
  const lines = Array.from({ length: 20_000 }, (_, index) => `é${index}\n`);
  await output.write(lines);
  expect(readFileSync(output.path, 'utf8')).toBe(lines.join(''));
});

test('replaces a file only with force', async () => {
  writeFileSync(path, 'old');
  await expect(prepareOutput(path)).rejects.toThrow(/out\.txt: This file already exists\. Add --force/);
  await (await prepareOutput(path, { force: true })).write('new');
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test('keeps a file that appeared during the work', async () => {
  const output = await prepareOutput(path);
  writeFileSync(path, 'theirs');
  await expect(output.write('ours')).rejects.toThrow('already exists');
  expect(readFileSync(path, 'utf8')).toBe('theirs');
});

test.each(['out.txt', 'out.gz'])('a failure leaves the old %s and nothing else', async (name) => {
  writeFileSync(join(folder, name), 'old');
  const output = await prepareOutput(join(folder, name), { force: true });
  await expect(output.write(failing())).rejects.toThrow('the source failed');
  expect(readFileSync(output.path, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual([name]);
});

test('gzips by the extension', async () => {
  await (await prepareOutput(`${path}.gz`)).write(['a', new Uint8Array([98])]);
  expect(gunzipSync(readFileSync(`${path}.gz`)).toString()).toBe('ab');
});

test('refuses a folder, and a place below a file', async () => {
  writeFileSync(path, '');
  await expect(prepareOutput(folder, { force: true })).rejects.toThrow('This is a folder');
  await expect(prepareOutput(join(path, 'below'))).rejects.toThrow('cannot be written to');
});

test.skipIf(process.platform === 'win32')('writes through a link', async () => {
  writeFileSync(path, 'old');
  const link = join(folder, 'link');
  symlinkSync(path, link);
  await (await prepareOutput(link, { force: true })).write('new');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readFileSync(path, 'utf8')).toBe('new');
});
