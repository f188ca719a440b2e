import { InputError } from '@edgewise/core';
import { checkStory, type Story } from '@edgewise/graph-encoding';
import { filledLines, type Line } from './lines.js';
import { parseStoryJson } from './story-json.js';
import { parseStoryText, titleLength } from './story-text.js';

/**
 * Reads official bAbI text, Johnson's format, JSON Lines, a log of one step a line, or typed sentences,
 * telling them apart by their content. `file` is for messages.
 */
export function parseStories(text: string, { file }: { file?: string } = {}): Story[] {
  const lines = filledLines(text, file);
  if (lines.length === 0)
    throw new InputError('The file is empty.', 'Write a story in it, a sentence a line.', { file });
  const json = isJson(lines);
  if (!json) checkPrintable(lines, file);
  const stories = json ? parseStoryJson(lines, file) : parseStoryText(lines.slice(titleLength(lines)), file);
  if (stories.length === 0) throw new InputError('The file has no stories.', 'Add one.', { file });
  for (const story of stories) {
    if (file !== undefined) story.file = file;
    checkStory(story);
  }
  return stories;
}

/** Looks past the first line, so that JSON under a title is never taken for sentences. */
function isJson(lines: Line[]): boolean {
  return lines.slice(0, 10).some(({ text }) => /^(\[\s*)?\{|^\[\s*\]?$/.test(text));
}

function checkPrintable(lines: Line[], file?: string): void {
  const line = lines.find(({ text }) => /[^\P{Cc}\s]/u.test(text))?.line;
  if (line === undefined) return;
  throw new InputError('This line has control characters.', 'Give a file of stories, saved as UTF-8 text.', {
    file,
    line,
  });
}
