import type { ReaderExample } from '@edgewise/graph-encoding';
import { clevrExample } from './clevr-document.js';
import { documentsOf, type Document } from './documents.js';
import { placed } from './placed.js';

/** CLEVR-graph examples from the original's multi-document YAML, or from the same documents as JSON Lines. */
export function parseExamples(text: string, { file }: { file?: string } = {}): ReaderExample[] {
  return [...examplesOf(documentsOf(text, file))];
}

export function* examplesOf(documents: Iterable<Document>): Generator<ReaderExample> {
  for (const { value, place } of documents) {
    for (const document of Array.isArray(value) ? value : [value])
      yield placed(place, () => clevrExample(document));
  }
}
