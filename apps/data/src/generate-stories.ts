import { prepareOutput, type Output } from '@edgewise/app-kit';
import { streamBabi, withTargetGraphs } from '@edgewise/babi-tasks';
import { InputError } from '@edgewise/core';
import { generateAutomata, generateTuring } from '@edgewise/datagen';
import type { Story } from '@edgewise/graph-encoding';
import { formatStories, type StoryFormat } from '@edgewise/graph-io';
import { readStories } from '@edgewise/graph-io/node/story-files';
import type { AutomatonFlags, BabiFlags, RunFlags, TuringFlags } from './generate-commands.js';
import { asJsonArray, outputFormat } from './output-format.js';

export async function writeBabi(flags: BabiFlags): Promise<void> {
  const { task, count, from, seed, split } = flags;
  if (count === undefined && from === undefined) {
    throw new InputError('There is nothing to generate.', 'Give --count N, or --from FILE.');
  }
  // The official text has no place for the graphs that --from is there to add.
  const format = outputFormat<StoryFormat>(flags, { txt: from === undefined ? 'babi' : 'johnson' });
  const out = await prepareOutput(flags.out, flags);
  const stories =
    from === undefined
      ? streamBabi(task, { examples: count, seed, split })
      : withTargetGraphs(task, await readStories(from));
  await write(out, stories, format, true);
}

export function writeAutomata(flags: AutomatonFlags): Promise<void> {
  return writeRuns(flags, generateAutomata(flags));
}

export function writeTuring(flags: TuringFlags): Promise<void> {
  return writeRuns(flags, generateTuring(flags));
}

async function writeRuns(flags: RunFlags, stories: Iterable<Story>): Promise<void> {
  const format = outputFormat<StoryFormat>(flags, { txt: 'johnson' });
  if (flags.edits && format === 'johnson') {
    throw new InputError("Johnson's format holds whole graphs only.", 'Write .jsonl, or leave out --edits.');
  }
  await write(await prepareOutput(flags.out, flags), stories, format, !flags.edits);
}

function write(
  out: Output,
  stories: Iterable<Story>,
  format: StoryFormat | 'json',
  wholeGraphs: boolean,
): Promise<void> {
  const lines = formatStories(stories, format === 'json' ? 'jsonl' : format, { wholeGraphs });
  return out.write(format === 'json' ? asJsonArray(lines) : lines);
}
