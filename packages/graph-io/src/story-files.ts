import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@edgewise/core';
import type { Story } from '@edgewise/graph-encoding';
import { parseStories } from './parse-stories.js';
import { explained, fileLabel, readText } from './text-files.js';

/** The stories of a file in any of the story formats, gzipped or not. `-` is standard input. */
export async function readStories(path: string): Promise<Story[]> {
  return parseStories(await readText(path), { file: fileLabel(path) });
}

/** The path of one official file in a folder such as bAbI's `en`. */
export async function findBabiFile(folder: string, task: number, split: 'train' | 'test'): Promise<string> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw explained(error, folder);
  });
  const pattern = new RegExp(`^qa${task}_(.*_)?${split}\\.txt(\\.gz)?$`, 'i');
  const found = names.filter((name) => pattern.test(name)).sort();
  if (found.length === 0) {
    const inner = names.includes('en') ? join(folder, 'en') : 'en';
    throw new InputError(
      `This folder has no ${split} file for task ${task} (qa${task}_*_${split}.txt).`,
      `Name the folder that holds the official bAbI files, such as ${inner}.`,
      { file: folder },
    );
  }
  if (found.some((name) => name !== found[0] && name !== `${found[0]}.gz`)) {
    throw new InputError(
      `This folder has several ${split} files for task ${task}: ${found.join(', ')}.`,
      'Keep one of them.',
      { file: folder },
    );
  }
  return join(folder, found[0]);
}
