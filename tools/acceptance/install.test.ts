// Installs Edgewise as a stranger would, in empty folders. It needs the npm registry, and the git install takes
// what is committed. EDGEWISE_NODES lists other `node` programs to train with, separated as in PATH.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const NODES = [process.execPath, ...(process.env.EDGEWISE_NODES?.split(delimiter) ?? [])];
const scratch = mkdtempSync(join(tmpdir(), 'edgewise-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Runs with none of the settings or the PATH entries that `npm run` passes down from this checkout. */
function run(cwd: string, [program, ...args]: string[], node = process.execPath) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_(registry|userconfig|globalconfig))/.test(name),
    ),
  );
  const path = process.env.PATH!.split(delimiter).filter((folder) => !folder.startsWith(ROOT));
  return promisify(execFile)(program, args, {
    cwd,
    env: { ...env, PATH: [dirname(node), ...path].join(delimiter) },
  });
}

async function install(name: string, ...args: string[]) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
  await run(folder, ['npm', 'install', ...args]);
  return folder;
}

function tarballs(pattern = /./) {
  return readdirSync(scratch)
    .filter((name) => name.endsWith('.tgz') && pattern.test(name))
    .map((name) => join(scratch, name));
}

beforeAll(() =>
  run(ROOT, ['npm', 'pack', '--silent', '-w', 'packages', '-w', 'apps', '--pack-destination', scratch]),
);

describe.each([
  ['the packed tarballs', () => install('tarballs', '--ignore-scripts', ...tarballs())],
  ['the git repository', () => install('git', `git+${pathToFileURL(ROOT).href}`)],
])('an install from %s', (_, installed) => {
  let folder: string;
  beforeAll(async () => {
    folder = await installed();
    writeFileSync(
      join(folder, 'story.txt'),
      'Mary went to the kitchen. Mary moved to the garden. Where is Mary?\n',
    );
  });

  test.each(NODES)('trains and answers under %s', async (node) => {
    const edgewise = (args: string) => run(folder, ['node_modules/.bin/edgewise', ...args.split(' ')], node);
    const { stderr } = await edgewise('train babi --task 1 --updates 400 --threads 2 --out model --force');
    const logs = stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(logs[0]).toMatchObject({ kernels: 'relaxed-simd', threads: 2 });
    expect(logs.filter(({ level }) => level > 30)).toEqual([]);
    const { stdout } = await edgewise('ask model --story story.txt --json --svg story.svg --force');
    expect(JSON.parse(stdout).answer).toBe('garden');
    await edgewise('studio model --out site --force');
    expect(existsSync(join(folder, 'site/index.html'))).toBe(true);
  });
});

test('tfrecord-io alone works, and installs no tfjs', async () => {
  const folder = await install('records', '--ignore-scripts', ...tarballs(/^edgewise-(core|tfrecord-io)-/));
  await run(folder, ['node', '--input-type=module', '--eval', "import '@edgewise/tfrecord-io'"]);
  expect(readdirSync(join(folder, 'node_modules'))).not.toContain('@tensorflow');
});
