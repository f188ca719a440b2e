import { InputError, quote } from '@edgewise/core';
import { Lexicon, Phrases, words, type GraphNode, type Sentence } from '@edgewise/graph-encoding';
import type { GgtnnConfig } from './config.js';
import { asModelled, type Schema } from './schema.js';

const NO_NAMES = new Phrases<never>();

/** Turns text, kinds and edge types into the numbers that one model knows them by. */
export class Vocabulary {
  private readonly lexicon: Lexicon;
  private readonly kinds: Map<string, number>;
  private readonly edgeTypes: Map<string, number>;

  constructor(
    private readonly config: GgtnnConfig,
    private readonly schema: Pick<Schema, 'lexicon' | 'kinds' | 'edgeTypes' | 'latent' | 'hasNames'>,
  ) {
    this.lexicon = new Lexicon(schema.lexicon, schema.kinds);
    this.kinds = new Map(schema.kinds.map((kind, index) => [kind, index]));
    this.edgeTypes = new Map(schema.edgeTypes.map((type, index) => [type, index]));
  }

  parse(text: string, inGraph: Phrases<unknown>): Sentence {
    if (!this.schema.latent || !this.schema.hasNames) return this.lexicon.parse(text, inGraph);
    // Nothing has said which words are names, so each may become a node, and keeps its own token.
    const mentions = words(text).map((key, position) => ({ position, key, spelling: key }));
    return { ...this.lexicon.parse(text, NO_NAMES), mentions };
  }

  kindOf(node: GraphNode): number {
    return lookUp(this.kinds, asModelled(node, this.config).kind, 'node kind');
  }

  edgeTypeOf(type: string): number {
    return lookUp(this.edgeTypes, type, 'edge type');
  }
}

function lookUp(known: Map<string, number>, label: string, what: string): number {
  const index = known.get(label);
  if (index !== undefined) return index;
  const listed = [...known.keys()].slice(0, 20).map(quote).join(', ');
  throw new InputError(`The model has not learned the ${what} ${quote(label)}.`, `It knows ${listed}.`);
}
