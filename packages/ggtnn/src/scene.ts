import type { IndexedGraph, Phrases, Sentence } from '@edgewise/graph-encoding';

/** A sentence beside a graph, in numbers. No name gets past this point. */
export interface Scene extends IndexedGraph {
  tokens: readonly number[];
  /** Direct references, as flat pairs: node, token position. */
  links: readonly number[];
  /** The nodes that the sentence singles out: by name, or by a kind that only one node has. */
  mentioned: readonly number[];
}

/** The unnamed nodes that one sentence adds. */
export interface Growth {
  kinds: number[];
  /** The existing node that each hangs on, or -1 for one from the proposer. */
  anchors: number[];
}

/** `named` gives the nodes that bear each name. */
export function sceneOf(graph: IndexedGraph, sentence: Sentence, named: Phrases<number[]>): Scene {
  const [links, mentioned]: number[][] = [[], []];
  for (const { key, position } of sentence.mentions) {
    for (const node of named.get(key) ?? []) {
      links.push(node, position);
      mentioned.push(node);
    }
  }
  const { kinds, edges } = graph;
  const references = sentence.kindReferences;
  for (let i = 0; i < references.length; i += 2) {
    const before = links.length;
    for (let node = 0; node < kinds.length; node++) {
      if (kinds[node] === references[i + 1]) links.push(node, references[i]);
    }
    if (links.length === before + 2) mentioned.push(links[before]);
  }
  return { kinds, edges, tokens: sentence.tokens, links, mentioned };
}

/** The words of a sentence that spell a kind which the graph lacks. With open names, each may become a node. */
export function absentKinds(
  { kindReferences }: Sentence,
  kinds: readonly number[],
): { position: number; kind: number }[] {
  const absent = [];
  for (let i = 0; i < kindReferences.length; i += 2) {
    const [position, kind] = [kindReferences[i], kindReferences[i + 1]];
    if (!kinds.includes(kind)) absent.push({ position, kind });
  }
  return absent;
}

/** `[first, first + 1, ...]` */
export function range(count: number, first: number = 0): number[] {
  const numbers = new Array<number>(count);
  for (let i = 0; i < count; i++) numbers[i] = first + i;
  return numbers;
}
