import { checkLimit } from '@edgewise/core';
import {
  GraphIndex,
  questionWords,
  watchGraphology,
  type LiveGraphology,
  type GraphChanges,
  type PropertyEdge,
  type PropertyGraph,
  type PropertyNode,
} from '@edgewise/graph-encoding';
import type { ReaderModel } from './model.js';
import { Refusal, type Explanation, type ReaderReply } from './reply.js';

export interface AskOptions {
  /** Adds what each hop attended to. */
  explain?: boolean;
}

/**
 * A model with an indexed copy of one graph. Questions share no state, so any number may be in flight, and each
 * sees every change made before it was asked. Nothing is logged.
 */
export class OpenGraph implements GraphChanges {
  private readonly index: GraphIndex;
  private readonly unwatch?: () => void;

  constructor(
    private readonly model: ReaderModel,
    graph: PropertyGraph | LiveGraphology,
  ) {
    const isLive = 'extremities' in graph;
    this.index = new GraphIndex(isLive ? { nodes: [], edges: [] } : graph);
    if (isLive) this.unwatch = watchGraphology(graph, this.index);
  }

  /** Stops following a graphology instance. Any other graph needs no closing. */
  close(): void {
    this.unwatch?.();
  }

  /** A refusal is a reply. It rejects only for a question that is past the limits on length. */
  async ask(question: string, { explain = false }: AskOptions = {}): Promise<ReaderReply> {
    checkLimit('questionCharacters', question.length);
    checkLimit('sentenceWords', questionWords(question).length);
    const explanation: Explanation | undefined = explain ? { words: [], hops: [] } : undefined;
    const explained = explanation && { explanation };
    try {
      const { answer, confidence, evidence, mentioned } = this.model.answer(
        question,
        this.index,
        explanation,
      );
      const [evidenceIds, mentionedIds] = [evidence, mentioned].map((nodes) => nodes.map(({ id }) => id));
      const names = evidence.map(({ name }) => name);
      return { question, answer, confidence, evidence: names, evidenceIds, mentionedIds, ...explained };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { reason, message, nearest } = error;
      const empty = {
        question,
        answer: null,
        confidence: 0,
        evidence: [],
        evidenceIds: [],
        mentionedIds: [],
      };
      return { ...empty, reason, message, ...(nearest && { nearest }), ...explained };
    }
  }

  setNode(node: PropertyNode): void {
    this.index.setNode(node);
  }

  removeNode(id: string): void {
    this.index.removeNode(id);
  }

  addEdge(edge: PropertyEdge): void {
    this.index.addEdge(edge);
  }

  removeEdge(edge: PropertyEdge): void {
    this.index.removeEdge(edge);
  }
}
