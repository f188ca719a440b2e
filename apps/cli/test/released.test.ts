// Files that a release saved must open in every later one. Never make these again: add a folder for a new format.
import { cpSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { appCli } from '../../../tools/run-cli.js';

vi.setConfig({ testTimeout: 60_000 });

const cli = appCli('cli');
cpSync(new URL('released/format-1', import.meta.url), cli.folder, { recursive: true });

async function results(...args: string[]) {
  const { status, stdout, stderr } = await cli.run([...args, '--json']);
  expect(status, stderr).toBe(0);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const story = ['--story', 'story.txt'];
const graph = ['--graph', 'graph.json', 'What music plays at 1?', 'What size is 2?'];

test.each([
  ['ggtnn-default', story, { office: 1, garden: 1 }],
  ['ggtnn-paper', story, { office: 0.9944, garden: 0.9964 }],
  ['reader-default', graph, { pop: 0.9912, large: 0.9788 }],
  ['reader-article', graph, { pop: 0.9991, large: 0.9996 }],
])('a %s model of format 1 answers as it did', async (model, input, confidences) => {
  expect(await results('ask', `${model}.safetensors`, ...input)).toMatchObject(
    Object.entries(confidences).map(([answer, sure]) => ({ answer, confidence: expect.closeTo(sure, 3) })),
  );
});

test('a checkpoint of format 1 resumes', async () => {
  const widths = ['input', 'state', 'message', 'pair'].flatMap((part) => ['--set', `${part}Width=8`]);
  const flags = ['--updates', '3000', ...widths, '--threads', '1', '--out', 'stopped.safetensors'];
  // With no --resume it is refused, so the run below cannot have started afresh.
  expect((await cli.run(['train', 'stories', 'stories.jsonl', ...flags])).status).toBe(2);
  await results('train', 'stories', 'stories.jsonl', ...flags, '--resume');
  expect(await results('evaluate', 'stopped.safetensors', 'stories.jsonl')).toMatchObject([{ accuracy: 1 }]);
});
