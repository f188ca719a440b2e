import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { generateClevr } from '@edgewise/datagen';
import { readReaderExamples, readStories } from '@edgewise/graph-io/node';
import { encodeExample, encodeRecord, encodeSequenceExample } from '@edgewise/tfrecord-io';
import { expect, test } from 'vitest';
import { appCli } from '../../../tools/run-cli.js';

const cli = appCli('data');
const run = (line: string) => cli.run(line.split(' '));
async function succeed(line: string) {
  const { status, stdout, stderr } = await run(line);
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
}

test('generate babi writes official text, and --from adds graphs to it', async () => {
  await succeed('generate babi --task 1 --count 5 --out plain.txt');
  await succeed('generate babi --task 1 --from plain.txt --out graphs.jsonl.gz');
  const [[plain], [withGraphs]] = await Promise.all([
    readStories(cli.path('plain.txt')),
    readStories(cli.path('graphs.jsonl.gz')),
  ]);
  expect(plain.steps[0]).not.toHaveProperty('graph');
  expect(withGraphs.steps[0]).toMatchObject({ graph: { edges: [{ type: 'in' }] } });
});

test('generate automaton and turing follow their flags', async () => {
  await succeed('generate automaton --count 2 --width 3 --steps 2 --out runs.txt');
  const [first] = await readStories(cli.path('runs.txt'));
  expect(first.steps.map((step) => ('text' in step ? step.text.split(' ')[0] : '?')).join()).toBe(
    'init,init,init,simulate,simulate',
  );
  const stories = JSON.parse(await succeed('generate turing --count 2 --edits --format json --out -'));
  expect(stories).toHaveLength(2);
  expect(stories[0].steps[0]).toHaveProperty('add');
});

test.each(['yaml.gz', 'json'])('generate clevr writes .%s that reads back', async (extension) => {
  await succeed(`generate clevr --count 37 --names words --split test --seed 4 --out c.${extension}`);
  const expected = [...generateClevr({ count: 37, names: 'words', split: 'test', seed: 4 })];
  expect(await readReaderExamples(cli.path(`c.${extension}`))).toEqual(expected);
});

test('TFRecords in one folder share a vocabulary that only grows', async () => {
  await succeed('generate clevr --count 12 --out r/a.tfrecords');
  const before = await readReaderExamples(cli.path('r/a.tfrecords'));
  await succeed('generate clevr --count 12 --names words --out r/b@2.tfrecords.gz');
  expect(await readReaderExamples(cli.path('r/a.tfrecords'))).toEqual(before);
  const english = (await readReaderExamples(cli.path('r/b@2.tfrecords.gz'))).map(
    (example) => example.english,
  );
  const expected = [...generateClevr({ count: 12, names: 'words', seed: 1, types: ['StationProperty'] })];
  expect(english.sort()).toEqual(expected.map((example) => example.english).sort());
});

test.each([
  ['generate babi --task 1 --out x.jsonl', 'Give --count N, or --from FILE'],
  ['generate clevr --count 1 --out x.csv', 'names no format'],
  ['generate clevr --count 1 --types Nope --out x.jsonl', '"Nope" is not'],
  ['generate clevr --count 1 --types HasCycle --out x.tfrecords', 'no lines or edges'],
  ['records x.tfrecords', 'no such file'],
])('%s is refused, and leaves no file', async (line, message) => {
  const { status, stderr } = await run(line);
  expect([status, existsSync(cli.path(line.split(' ').at(-1)!))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});

test('nothing is overwritten without --force', async () => {
  writeFileSync(cli.path('kept.jsonl'), 'mine');
  expect((await run('generate clevr --count 1 --out kept.jsonl')).status).toBe(2);
  expect(readFileSync(cli.path('kept.jsonl'), 'utf8')).toBe('mine');
});

test('records prints any record exactly, and skips damage only when told to', async () => {
  const frames = [
    encodeExample({
      id: [9007199254740993n, 7n],
      size: Float32Array.of(0.1, NaN),
      text: ['\u001b[2J', Uint8Array.of(255)],
    }),
    encodeSequenceExample({ featureLists: { words: [['a'], ['b']] } }),
    Buffer.from('not a message'),
  ].map(encodeRecord);
  writeFileSync(cli.path('any'), Buffer.concat(frames));
  const lines = (await succeed('records any')).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { id: ['9007199254740993', 7], size: [0.1, 'NaN'], text: ['\u001b[2J', { base64: '/w==' }] },
    { context: {}, featureLists: { words: [['a'], ['b']] } },
    { text: 'not a message' },
  ]);

  frames[1][14] ^= 1;
  writeFileSync(cli.path('any'), Buffer.concat(frames));
  const stopped = await run('records any');
  expect([stopped.status, stopped.stdout]).toEqual([2, `${lines[0]}\n`]);
  expect(stopped.stderr).toContain(`any, record 2, byte ${frames[0].length}:`);
  const skipping = await run('records any --skip-bad --count');
  expect([skipping.status, skipping.stdout]).toEqual([0, '2\n']);
  expect(skipping.stderr).toContain('2 read, 1 skipped.');
});
