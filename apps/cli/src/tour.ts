import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { prepareOutput, print } from '@edgewise/app-kit';
import { quote } from '@edgewise/core';
import { TOUR_FILES } from './tour-data.js';

const BIN = fileURLToPath(new URL('../bin/edgewise.js', import.meta.url));
/** A terminal gets the progress bar. Elsewhere the log would bury the story. */
const ENVIRONMENT = { EDGEWISE_LOG: 'warn', ...process.env };

const STOPS: { say: string; command: string; questions?: string[] }[] = [
  {
    say: 'A GGT-NN learns to keep a graph of a story, from generated bAbI stories.',
    command: 'train babi --task 2 --updates 1000 --out stories.safetensors',
  },
  {
    say: 'It reads a story with names that it has never seen, and edits its graph after each sentence.',
    command: 'ask stories.safetensors --story story.txt --explain',
  },
  {
    say: 'A reader learns a graph of 12 islands and their ferries, from two CSV files and no labelled question.',
    command:
      'train graph --graph islands --updates 2000 --batch 32 --set width=48 --set rate=0.01 --out islands.safetensors',
  },
  {
    say: 'It answers from the graph, and refuses a name that is not there.',
    command: 'ask islands.safetensors --graph islands',
    questions: [
      'What is the crop of Corra?',
      'Which islands have crop barley?',
      'How many islands have population over 500?',
      'What is the crop of Cora?',
    ],
  },
];

/** Runs real commands in a scratch folder, and shows each as it would be typed. */
export async function tour(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'edgewise-tour-'));
  // Ctrl-C ends the running command. This process has to outlive it, to remove the folder.
  process.on('SIGINT', () => {});
  try {
    for (const [path, text] of Object.entries(TOUR_FILES))
      await (await prepareOutput(join(folder, path))).write(text);
    for (const { say, command, questions = [] } of STOPS) {
      await print(`\n# ${say}\n$ edgewise ${[command, ...questions.map(quote)].join(' ')}`);
      const { status } = spawnSync(process.execPath, [BIN, ...command.split(' '), ...questions], {
        cwd: folder,
        stdio: 'inherit',
        env: ENVIRONMENT,
      });
      process.exitCode = status ?? 130;
      if (status !== 0) return;
    }
    await print(
      '\nNext: `npx edgewise studio` shows the models in a browser, and `npx edgewise --help` lists the commands.',
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
