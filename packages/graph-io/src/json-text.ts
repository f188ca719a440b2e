import { checkLimit, InputError, type Place } from '@edgewise/core';

/** `JSON.parse`, within the limit on nesting and with our own error. */
export function parseJson(text: string, place: Place = {}): unknown {
  checkLimit('nesting', depthOf(text), place);
  try {
    return JSON.parse(text);
  } catch (error) {
    const reason = (error as SyntaxError).message.replace(/\p{Cc}/gu, ' ');
    throw new InputError(
      `This is not valid JSON (${reason}).`,
      'Check its quotes, commas and brackets.',
      place,
    );
  }
}

function depthOf(text: string): number {
  let [depth, deepest, inString] = [0, 0, false];
  for (let index = 0; index < text.length; index++) {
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
