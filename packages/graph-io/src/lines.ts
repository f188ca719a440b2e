import { checkLimit } from '@edgewise/core';

export const LINE_END: RegExp = /\r\n?|\n/;

export interface Line {
  /** Trimmed, and never empty. */
  text: string;
  /** Counts from 1, blank lines included. */
  line: number;
}

/** The lines that hold something. Blank lines, `#` comments and Markdown's fences are left out. */
export function filledLines(text: string, file?: string): Line[] {
  // Counted before anything is made of them, so that a file past the limit is refused at once.
  const ends = new RegExp(LINE_END, 'g');
  for (let count = 1; ends.test(text); count++) checkLimit('lines', count, { file });

  const lines: Line[] = [];
  for (const [index, raw] of text.split(LINE_END).entries()) {
    checkLimit('lineBytes', raw.length, { file, line: index + 1 });
    const trimmed = raw.trim();
    if (trimmed !== '' && !/^(#(\s|$)|```\w*$)/.test(trimmed)) lines.push({ text: trimmed, line: index + 1 });
  }
  return lines;
}
