import { checkLimit, InputError, type Place } from '@edgewise/core';

/** `JSON.parse`, within the limits on nesting and nodes and with our own error. */
export function parseJson(text: string, place: Place = {}): unknown {
  checkExtent(text, place);
  try {
    return JSON.parse(text);
  } catch (error) {
    // Text copied from a web page has no-break spaces where JSON needs plain ones.
    if (text.includes('\u00a0')) return parseJson(text.replaceAll('\u00a0', ' '), place);
    const reason = (error as SyntaxError).message.replace(/\p{Cc}/gu, ' ');
    throw new InputError(`This is not valid JSON (${reason}).`, 'Check its quotes, commas and brackets.', {
      ...place,
      line: lineOf(reason, text, place.line),
    });
  }
}

/** The line of the position that the engine's message gives, in a text that starts on line `first`. */
function lineOf(reason: string, text: string, first?: number): number | undefined {
  const position = / at position (\d+)/.exec(reason)?.[1];
  if (position === undefined) return first;
  let line = first ?? 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < Number(position); at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Scans the text, because parsing a million nodes only to refuse them takes over a second. */
function checkExtent(text: string, place: Place): void {
  /** For each open bracket, its items so far if it is a list of nodes, and otherwise not a number. */
  const open: number[] = [];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') {
      while (++index < text.length && text[index] !== '"') if (text[index] === '\\') index++;
    } else if (character === '{' || character === '[') {
      const holdsNodes =
        character === '[' && /"nodes"\s*:\s*$/.test(text.slice(Math.max(0, index - 16), index));
      checkLimit('nesting', open.push(holdsNodes ? 1 : NaN), place);
    } else if (character === '}' || character === ']') open.pop();
    else if (character === ',' && open.at(-1)! > 0) checkLimit('nodes', ++open[open.length - 1], place);
  }
}
