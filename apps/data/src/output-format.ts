import { InputError } from '@edgewise/core';
import type { GenerateFlags } from './generate-commands.js';

const JSON_FORMATS = { jsonl: 'jsonl', ndjson: 'jsonl', json: 'json' } as const;

/** `--format`, or else what the extension stands for. Every generator also writes JSON Lines and JSON. */
export function outputFormat<Format extends string>(
  { out, format }: GenerateFlags,
  byExtension: Record<string, Format>,
): Format | 'jsonl' | 'json' {
  if (format !== undefined) return format as Format;
  if (out === '-') return 'jsonl';
  const formats = new Map<string, Format | 'jsonl' | 'json'>(
    Object.entries({ ...JSON_FORMATS, ...byExtension }),
  );
  const found = formats.get(/\.([a-z]+?)(\.gz)?$/.exec(out.toLowerCase())?.[1] ?? '');
  if (found) return found;
  const known = [...formats.keys()].map((extension) => `.${extension}`).join(', ');
  throw new InputError('Its extension names no format.', `Use one of ${known}, or add --format.`, {
    file: out,
  });
}

/** JSON lines as one JSON array. */
export function* asJsonArray(lines: Iterable<string>): Generator<string> {
  let separator = '';
  yield '[';
  for (const line of lines) {
    yield `${separator}\n${line.trimEnd()}`;
    separator = ',';
  }
  yield '\n]\n';
}
