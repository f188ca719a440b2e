// Stories as JSON Lines: a story on each line, or a log with a step on each line.
import { InputError } from '@edgewise/core';
import { graphSchema, stepSchema, storySchema, type Step, type Story } from '@edgewise/graph-encoding';
import { checkSpellings } from './label-spellings.js';
import { parseJson } from './json-text.js';
import type { Line } from './lines.js';
import { shaped } from './shape.js';

type Fields = Record<string, unknown>;

export function parseStoryJson(lines: Line[], file?: string): Story[] {
  const stories: Story[] = [];
  let log: Story | undefined;
  for (const [value, line] of valuesOf(lines, file)) {
    const place = { file, line };
    const fields = (value ?? {}) as Fields;
    if (fields.text !== undefined || fields.question !== undefined) {
      if (!log) stories.push((log = { steps: [] }));
      log.steps.push({ ...shaped<Step>(stepSchema, value, 'step', place), line });
    } else if (fields.steps !== undefined) {
      const story = shaped<Story>(storySchema, value, 'story', place);
      stories.push({ ...story, steps: story.steps.map((step) => ({ ...step, line })) });
      log = undefined;
    } else if (fields.initial !== undefined) {
      stories.push((log = { steps: [], initial: shaped(graphSchema, fields.initial, 'graph', place) }));
    } else {
      throw new InputError(
        'This is neither a story nor a step.',
        'A story has "steps", a sentence has "text", and a question has "question".',
        place,
      );
    }
  }
  checkSpellings(stories, file);
  return stories;
}

/** Each line's value. A file that is one document, indented or an array, is read as its entries. */
function* valuesOf(lines: Line[], file?: string): Generator<[value: unknown, line: number]> {
  const start = lines.findIndex(({ text }) => /^[[{]/.test(text));
  const stray = lines.slice(0, start).find(({ text }) => /["}]/.test(text));
  const body = lines.slice(stray ? 0 : start);
  const [first] = body;
  if (/^\[|[{[,]$/.test(first.text) && !first.text.endsWith('},')) {
    const spaced = body.map(
      ({ text, line }, index) => '\n'.repeat(line - (body[index - 1]?.line ?? line)) + text,
    );
    const value = parseJson(spaced.join(''), { file, line: first.line });
    for (const entry of Array.isArray(value) ? value : [value]) yield [entry, first.line];
  } else for (const { text, line } of body) yield [parseJson(text, { file, line }), line];
}
