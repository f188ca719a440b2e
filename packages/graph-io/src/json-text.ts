import { checkLimit, InputError, LIMITS, type Place } from '@edgewise/core';

/** `JSON.parse`, within the limit on nesting and with our own error. */
export function parseJson(text: string, place: Place = {}): unknown {
  checkLimit('nesting', depthOf(text), place);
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

function depthOf(text: string): number {
  let [depth, deepest, inString] = [0, 0, false];
  for (let index = 0; index < text.length && deepest <= LIMITS.nesting.most; index++) {
    const character = text[index];
    if (inString) {
      if (character === '\\') index++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === '{' || character === '[') deepest = Math.max(deepest, ++depth);
    else if (character === '}' || character === ']') depth--;
  }
  return deepest;
}
