import { Command, forceOption, integer, listOf, Option, outOption, seedOption } from '@edgewise/app-kit';
import { InputError, quote } from '@edgewise/core';

type Range = [least: number, most: number];

export interface GenerateFlags {
  out: string;
  force?: boolean;
  format?: string;
  seed: number;
  split: 'train' | 'validation' | 'test';
}

export type BabiFlags = GenerateFlags & { task: number; count?: number; from?: string };
export type RunFlags = GenerateFlags & { count: number; steps?: number; edits?: boolean };
export type AutomatonFlags = RunFlags & { rule: number; width?: Range };
export type TuringFlags = RunFlags & { states: number; symbols: number; tape?: Range };

export interface ClevrFlags extends GenerateFlags {
  count: number;
  size: 'small' | 'full';
  names: 'numbers' | 'words';
  types?: string[];
  questionsPerGraph: number;
  vocab?: string;
}

const stories = (): Promise<typeof import('./generate-stories.js')> => import('./generate-stories.js');

export function generateCommand(): Command {
  return new Command('generate')
    .description('write a data set')
    .addCommand(babiCommand())
    .addCommand(automatonCommand())
    .addCommand(turingCommand())
    .addCommand(clevrCommand());
}

function generator(name: string, description: string, extensions: string, formats: string[]): Command {
  return new Command(name)
    .description(description)
    .addOption(outOption('file', `${extensions}, with .gz to compress; - is standard output`))
    .addOption(new Option('--format <name>', "the format, in place of the extension's").choices(formats))
    .addOption(
      new Option('--split <name>', 'use test for data to evaluate on, which train never generates')
        .choices(['train', 'validation', 'test'])
        .default('train'),
    )
    .addOption(seedOption())
    .addOption(forceOption());
}

function babiCommand(): Command {
  return generator('babi', 'bAbI stories with their target graphs', '.jsonl, .json or .txt', [
    'jsonl',
    'json',
    'babi',
    'johnson',
  ])
    .requiredOption('--task <n>', 'the task, from 1 to 20', integer(1, 20))
    .addOption(new Option('--count <n>', 'how many questions').argParser(integer(1)).conflicts('from'))
    .option('--from <file>', 'add target graphs to this official file')
    .action(async (flags: BabiFlags) => (await stories()).writeBabi(flags));
}

function runGenerator(name: string, description: string, steps: number): Command {
  return generator(name, description, ".jsonl, .json or .txt (Johnson's format)", [
    'jsonl',
    'json',
    'johnson',
  ])
    .requiredOption('--count <n>', 'how many runs', integer(1))
    .option('--steps <n>', 'steps in a run', integer(0), steps)
    .option('--edits', "give each step's edits in place of its whole graph, for long runs");
}

function automatonCommand(): Command {
  return runGenerator('automaton', 'runs of a cellular automaton', 7)
    .option('--rule <n>', "Wolfram's number", integer(0, 255), 30)
    .option('--width <range>', 'cells in a starting row (default: 1-10)', range)
    .action(async (flags: AutomatonFlags) => (await stories()).writeAutomata(flags));
}

function turingCommand(): Command {
  return runGenerator('turing', 'runs of random Turing machines', 6)
    .option('--states <n>', 'states of a machine', integer(1), 4)
    .option('--symbols <n>', 'symbols of a machine', integer(1), 2)
    .option('--tape <range>', 'cells of input (default: 1-10)', range)
    .action(async (flags: TuringFlags) => (await stories()).writeTuring(flags));
}

function clevrCommand(): Command {
  return generator(
    'clevr',
    'CLEVR-graph questions about transit networks',
    '.jsonl, .json, .yaml or .tfrecords',
    ['jsonl', 'json', 'yaml', 'tfrecords'],
  )
    .requiredOption('--count <n>', 'how many questions', integer(1))
    .option(
      '--types <list>',
      'type names or prefixes (default: all; for TFRecords, StationProperty)',
      listOf(String),
    )
    .addOption(
      new Option('--size <name>', 'about 14 stations, or about 290')
        .choices(['small', 'full'])
        .default('small'),
    )
    .addOption(
      new Option('--names <kind>', 'what stations and lines are called')
        .choices(['numbers', 'words'])
        .default('numbers'),
    )
    .option('--questions-per-graph <n>', 'at most this many questions share a graph', integer(1), 1)
    .option(
      '--vocab <file>',
      'the vocabulary of TFRecords, made or added to (default: vocab.txt beside them)',
    )
    .action(async (flags: ClevrFlags) => (await import('./generate-clevr.js')).writeClevr(flags));
}

function range(text: string): Range {
  const [, least, most = least] = /^(\d+)(?:-(\d+))?$/.exec(text.trim()) ?? [];
  if (least === undefined) throw new InputError(`${quote(text)} is not a range.`, 'Write it like 5 or 1-10.');
  return [Number(least), Number(most)];
}
