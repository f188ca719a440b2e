import { InputError } from '@edgewise/core';
import { phraseKey, type GraphNode, type LexiconData } from '@edgewise/graph-encoding';
import * as z from 'zod';
import type { GgtnnConfig } from './config.js';

export interface AnswerSchema {
  form: 'word' | 'set' | 'sequence';
  /** Answers that the model may give with no node to point at. */
  words: string[];
  /** The longest sequence; 1 for the other forms, and 0 when training had no question. */
  length: number;
  /** Whether training wrote even a single answer as an array. */
  alwaysArray: boolean;
  canBeEmpty: boolean;
}

/** The pairs of neighbouring tokens that training met, flat. */
export interface Patterns {
  statements: number[];
  questions: number[];
  /** Whether every question mentioned a node of its graph. */
  questionsLink: boolean;
  /** Whether some text held nothing but names. */
  bareNames: boolean;
}

/** All that is read off the training data before training. */
export interface Schema {
  lexicon: LexiconData;
  kinds: string[];
  edgeTypes: string[];
  /** Whether a mention can become a node. */
  hasNames: boolean;
  /** The most nodes that the proposer adds at one sentence. */
  slots: number;
  /** Kinds that hang on an existing node of one of the `on` kinds, by an edge of this type to it or from it. */
  anchors: { kind: number; type: number; outgoing: boolean; on: number[] }[];
  removesNodes: boolean;
  /** There were no target graphs: kinds and edge types are the model's own, and any word may be a node. */
  latent: boolean;
  answers: AnswerSchema;
  patterns: Patterns;
}

const [strings, index] = [z.array(z.string()), z.int().min(0)];

const schemaSchema: z.ZodType<Schema> = z
  .object({
    lexicon: z.object({
      words: strings,
      names: strings,
      joinsUnknownWords: z.boolean(),
      kindWords: z.array(z.tuple([z.string(), index])),
    }),
    kinds: strings.min(1),
    edgeTypes: strings.min(1),
    hasNames: z.boolean(),
    slots: index.max(1000),
    anchors: z.array(z.object({ kind: index, type: index, outgoing: z.boolean(), on: z.array(index) })),
    removesNodes: z.boolean(),
    latent: z.boolean(),
    answers: z.object({
      form: z.enum(['word', 'set', 'sequence']),
      words: strings,
      length: index,
      alwaysArray: z.boolean(),
      canBeEmpty: z.boolean(),
    }),
    patterns: z.object({
      statements: z.array(z.int()),
      questions: z.array(z.int()),
      questionsLink: z.boolean(),
      bareNames: z.boolean(),
    }),
  })
  .refine(({ anchors, kinds }) => anchors.every(({ kind }) => kind < kinds.length), 'an anchor has no kind');

export function parseSchema(value: unknown): Schema {
  const { data, error } = schemaSchema.safeParse(value);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(
    `The model's vocabulary is damaged at ${path.join('.')}: ${message}.`,
    'Train it again.',
  );
}

/** A node as a model of this configuration holds it. With fixed names, a name is its node's type. */
export function asModelled(node: GraphNode, { names }: GgtnnConfig): GraphNode {
  return names === 'fixed' && node.name !== undefined ? { id: node.id, kind: phraseKey(node.name) } : node;
}
