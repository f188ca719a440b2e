/** Why a question got no answer. */
export type RefusalReason =
  | 'unknown-name'
  | 'ambiguous-name'
  | 'missing-property'
  | 'unfamiliar-question'
  | 'partly-understood'
  | 'no-match'
  | 'too-costly';

export type ReaderAnswer = string | number | boolean | (string | number | boolean)[];

/** What one attention step chose. */
export interface ExplainedHop {
  /** Such as `follow adjacent`. */
  label: string;
  /** A weight for each of the explanation's words. */
  words: number[];
  /** The nodes or values that are active after the hop, strongest first, at most 50. A value's `id` is empty. */
  nodes: { id: string; name: string; weight: number }[];
  /** The likeliest edge types, properties or kinds. */
  relations: { name: string; weight: number }[];
}

export interface Explanation {
  /** The question as the network saw it: a name of several words is one entry. */
  words: string[];
  hops: ExplainedHop[];
}

export interface ReaderReply {
  question: string;
  /** Null for a refusal. */
  answer: ReaderAnswer | null;
  /** From 0 to 1; 0 for a refusal. */
  confidence: number;
  /** The names of the nodes that the answer rests on. */
  evidence: string[];
  /** The same nodes' ids. */
  evidenceIds: string[];
  /** The ids of the nodes that the question names. */
  mentionedIds: string[];
  reason?: RefusalReason;
  /** The reason as a sentence for the person who asked. */
  message?: string;
  /** For an unknown name, the nearest names; for an ambiguous one, the nodes that it fits. */
  nearest?: string[];
  explanation?: Explanation;
}

/** Thrown inside the reader, and turned into a reply before it reaches the caller. */
export class Refusal extends Error {
  constructor(
    readonly reason: RefusalReason,
    message: string,
    readonly nearest?: string[],
  ) {
    super(message);
  }
}
