import { readFileSync } from 'node:fs';
import { LIMITS } from '@edgewise/core';
import { expect, test } from 'vitest';
import { parseStories } from '../src/parse-stories.js';

const page = readFileSync(new URL('../../../docs/formats.md', import.meta.url), 'utf8');

test('docs/formats.md lists every limit, with its value', () => {
  const rows = [...page.split('## Limits')[1].matchAll(/^\| `(\w+)` +\| +([\d,]+)( MiB)? \|/gm)];
  const listed = rows.map(([, name, amount, mebibytes]) => [
    name,
    Number(amount.replaceAll(',', '')) * (mebibytes ? 2 ** 20 : 1),
  ]);
  expect(Object.fromEntries(listed)).toEqual(
    Object.fromEntries(Object.entries(LIMITS).map(([name, { most }]) => [name, most])),
  );
});

test('its examples of stories can be read', () => {
  const examples = [...page.matchAll(/^```(?:text|json)\n(.*?)^```/gms)];
  expect(examples.map(([, text]) => parseStories(text)[0].steps.length)).toEqual([3, 3, 2, 2, 1]);
});
