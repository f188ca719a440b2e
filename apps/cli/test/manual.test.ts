// Runs the manual. CONTRIBUTING.md says how a block is marked.
import { spawn } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from '@edgewise/app-kit';
import { describe, expect, test } from 'vitest';
import { appCli, finished } from '../../../tools/run-cli.js';
import { commands } from '../src/index.js';
import { blocksOf, FENCE, pages, readPage, ROOT, type Block } from './pages.js';

const scratch = appCli('cli');
/** Set this to run the examples at their full length, as `npm run acceptance` does. */
const inFull = Boolean(process.env.EDGEWISE_FULL_MANUAL);
const BRIEF_TRAINING = new URL('brief-training.js', import.meta.url).href;

/** The last of two flags wins, so these shorten whatever the example asked for. */
const SHELL = `
npx() {
  local bin=$1; shift
  case "${inFull ? '' : '$bin $1 $2'}" in
    'edgewise table merge' | 'edgewise-table merge '*) ;;
    'edgewise train '* | 'edgewise-train '*) set -- "$@" --updates 2 --threads 1 ;;
    'edgewise table '* | 'edgewise-table '*) set -- "$@" --set updates=2 ;;
    'edgewise studio '* | 'edgewise-studio '*) set -- "$@" --updates 2 ;;
  esac
  "node_modules/.bin/$bin" "$@"
}
`;

function shortened(code: string) {
  return inFull ? code : code.replace(/(['"])@edgewise\/training(\/node)?\1/g, `'${BRIEF_TRAINING}'`);
}

function run({ language, code, line }: Block, cwd: string) {
  const script = language === 'js' ? `line-${line}.mjs` : `line-${line}.sh`;
  writeFileSync(join(cwd, script), language === 'js' ? shortened(code) : SHELL + code);
  const child =
    language === 'js'
      ? spawn(process.execPath, [script], { cwd })
      : spawn('bash', ['-eo', 'pipefail', script], { cwd });
  child.stdin.end();
  return finished(child);
}

const runs = ({ language, file, skip }: Block) => ['js', 'sh'].includes(language) && !file && !skip;

describe.concurrent('the examples run', () => {
  for (const page of pages()) {
    const blocks = blocksOf(page);
    if (!blocks.some(runs)) continue;
    const needsBash = blocks.some((block) => runs(block) && block.language === 'sh');
    test.skipIf(needsBash && process.platform === 'win32')(
      page,
      { timeout: inFull ? 3_600_000 : 300_000 },
      async () => {
        const folder = scratch.path(page.replaceAll('/', '-'));
        mkdirSync(folder);
        writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
        symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
        cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
        for (const name of readdirSync(join(folder, 'examples')).filter((each) => /\.m?js$/.test(each))) {
          writeFileSync(join(folder, 'examples', name), shortened(readPage(`examples/${name}`)));
        }
        for (const block of blocks) {
          if (block.file) {
            mkdirSync(dirname(join(folder, block.file)), { recursive: true });
            writeFileSync(join(folder, block.file), shortened(block.code));
          } else if (runs(block)) {
            const { status, stderr } = await run(block, folder);
            expect(status, `${page}:${block.line}\n${stderr.slice(-2000)}`).toBe(0);
          }
        }
      },
    );
  }
});

/** Each command that does something, such as `train babi`, with its flags. */
function flagsByCommand(
  all: readonly Command[] = commands(),
  prefix = '',
  inherited: string[] = [],
): [string, string[]][] {
  return all.flatMap((command) => {
    const flags = [...inherited, ...command.options.map(({ long }) => long!)];
    const name = `${prefix}${command.name()}`;
    return command.commands.length > 0
      ? flagsByCommand(command.commands, `${name} `, flags)
      : [[name, flags]];
  });
}

describe.each(pages())('%s', (page) => {
  test('names only commands and flags that exist, even where it is not run', () => {
    const shell = blocksOf(page)
      .filter(({ language }) => language === 'sh')
      .map(({ code }) => code.replaceAll('\\\n', ' '));
    const unknown = [...shell.join('\n').matchAll(/^[^#\n]*?(?<![\w/@-])edgewise (\w[^|&;#\n]*)/gm)].flatMap(
      ([, line]) => {
        const [, flags] = flagsByCommand().find(([name]) => `${line} `.startsWith(`${name} `)) ?? [];
        if (!flags) return line.includes('--help') ? [] : [line];
        return (line.match(/(?<= )--[\w-]+/g) ?? []).filter((flag) => ![...flags, '--help'].includes(flag));
      },
    );
    expect(unknown).toEqual([]);
  });

  test('links only to files that exist', () => {
    const links = [
      ...readPage(page)
        .replace(FENCE, '')
        .matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g),
    ].map(([, path]) => path);
    expect(links.filter((path) => !existsSync(join(ROOT, dirname(page), path)))).toEqual([]);
  });
});

test('docs/cli.md, with the page that it gives for `table`, has every command and flag', () => {
  const page = readPage('docs/cli.md') + readPage('apps/table/README.md');
  const missing = flagsByCommand()
    .flat(2)
    .filter((word) => !new RegExp(`${word}(?![\\w-])`).test(page));
  expect([...new Set(missing)]).toEqual([]);
});
