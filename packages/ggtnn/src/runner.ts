import {
  phraseKey,
  UNKNOWN,
  type Answer,
  type Changes,
  type Graph,
  type Sentence,
} from '@edgewise/graph-encoding';
import { scope } from '@edgewise/nn';
import { Familiarity, isBare } from './familiarity.js';
import { liveGraphOf, type LiveGraph, type NodeMemory } from './live-graph.js';
import type { Network } from './network.js';
import { ownQuestion, ownStep } from './own-step.js';

/** What the model did with a statement. An added node or edge has its probability as its strength. */
export interface Reading extends Changes {
  text: string;
  /** The probability of the least sure decision. */
  confidence: number;
  /** The sentence is unlike any in training, so the graph is as it was. */
  unfamiliar?: true;
  /** Words that the model does not know, and did not take for names. */
  ignored?: string[];
  /** The whole graph after the statement, where that was asked for. */
  graph?: Graph;
}

export interface Reply {
  question: string;
  /** Null where the model refuses, and `reason` says why. */
  answer: Answer | null;
  confidence: number;
  /** The names of the nodes that the question mentions and that the answer points at. */
  evidence: string[];
  reason?: 'unfamiliar-question' | 'unknown-name' | 'no-questions-learned';
  /** Words that the model does not know, and that name no node. */
  ignored?: string[];
}

/** A text, parsed for the graph that it is about. */
interface Input {
  graph: LiveGraph;
  text: string;
  sentence: Sentence;
}

/** Work for one pass of the network: few enough nodes that its tensors stay in the cache. */
const NODES_A_PASS = 1024;

/** Runs `pass` on groups of the chosen items, and gives each result to `done`. */
function inPasses<T>(
  graphs: readonly LiveGraph[],
  chosen: number[],
  pass: (group: number[]) => T[],
  done: (index: number, result: T) => void,
): void {
  for (let start = 0, end = 0; start < chosen.length; start = end) {
    for (let nodes = 0; end < chosen.length && nodes < NODES_A_PASS; end++)
      nodes += 1 + graphs[chosen[end]].strengths.length;
    const group = chosen.slice(start, end);
    let results: T[] = [];
    scope(() => void (results = pass(group)));
    results.forEach((result, i) => done(group[i], result));
  }
}

function ignoredWords({ mentions, tokens }: Sentence, ...graphs: LiveGraph[]): { ignored?: string[] } {
  const ignored = mentions
    .filter(
      ({ key, position }) =>
        tokens[position] === UNKNOWN && !graphs.some(({ nodes }) => nodes.named.get(key)),
    )
    .map(({ spelling }) => spelling);
  return ignored.length > 0 ? { ignored } : {};
}

/** Runs a network on its own graphs, from text alone, many graphs at a time. */
export class Runner {
  private readonly familiar: Record<'statements' | 'questions', Familiarity>;

  constructor(readonly network: Network) {
    const { statements, questions } = network.schema.patterns;
    this.familiar = { statements: new Familiarity(statements), questions: new Familiarity(questions) };
  }

  start(initial?: Graph, memory?: Map<string, NodeMemory>): LiveGraph {
    const { config, schema } = this.network;
    // A model that never saw a rounded graph has no reason to work on one.
    return liveGraphOf(this.network, initial, config.strengths === 'fractional' || schema.latent, memory);
  }

  parse(graph: LiveGraph, text: string): Input {
    return { graph, text, sentence: this.network.vocabulary.parse(text, graph.nodes.named) };
  }

  read(inputs: Input[]): { graph: LiveGraph; reading: Reading }[] {
    const { network } = this;
    const [graphs, sentences] = [inputs.map(({ graph }) => graph), inputs.map(({ sentence }) => sentence)];
    const results = inputs.map(({ text }, i) => {
      const [add, remove] = [
        { nodes: [], edges: [] },
        { nodes: [], edges: [] },
      ];
      return { graph: graphs[i], reading: { text, add, remove, confidence: 0, unfamiliar: true } as Reading };
    });
    inPasses(
      graphs,
      sentences.flatMap((sentence, i) => (this.isFamiliar(sentence, 'statements') ? [i] : [])),
      (group) => {
        const [before, told] = [group.map((i) => graphs[i]), group.map((i) => sentences[i])];
        return ownStep(
          network,
          before,
          told,
          network.encoder.encode(told.map(({ tokens }) => tokens)),
          false,
        );
      },
      (i, transition) => {
        const { graph, confidence } = transition;
        const ignored = ignoredWords(sentences[i], graphs[i], graph);
        results[i] = {
          graph,
          reading: { text: inputs[i].text, ...transition.changes(), confidence, ...ignored },
        };
      },
    );
    return results;
  }

  ask(inputs: Input[]): Reply[] {
    const { network } = this;
    const [graphs, sentences] = [inputs.map(({ graph }) => graph), inputs.map(({ sentence }) => sentence)];
    const replies = inputs.map(({ text: question }, i): Reply => {
      const { named, items } = graphs[i].nodes;
      const evidence = sentences[i].mentions
        .flatMap(({ key }) => named.get(key) ?? [])
        .map((node) => items[node].name!);
      const reason = this.refusal(sentences[i], evidence.length > 0);
      return {
        question,
        answer: null,
        confidence: 0,
        evidence,
        ...(reason && { reason }),
        ...ignoredWords(sentences[i], graphs[i]),
      };
    });
    inPasses(
      graphs,
      replies.flatMap(({ reason }, i) => (reason ? [] : [i])),
      (group) => {
        const [live, asked] = [group.map((i) => graphs[i]), group.map((i) => sentences[i])];
        const encoding = network.encoder.encode(asked.map(({ tokens }) => tokens));
        const { graphs: batch, state } = ownQuestion(network, live, asked, encoding);
        const choices = live.map(({ nodes: { pointable, items } }) => ({
          pointable,
          names: pointable.map((node) => items[node].name!),
        }));
        return network.output!.answer(batch, state, choices);
      },
      (i, { answer, confidence }) => {
        const pointed = [answer].flat().filter((part) => graphs[i].nodes.named.get(phraseKey(part)));
        Object.assign(replies[i], {
          answer,
          confidence,
          evidence: [...new Set([...replies[i].evidence, ...pointed])],
        });
      },
    );
    return replies;
  }

  private refusal(question: Sentence, linked: boolean): Reply['reason'] {
    const { output, config, schema } = this.network;
    if (!output) return 'no-questions-learned';
    if (!this.isFamiliar(question, 'questions')) return 'unfamiliar-question';
    return config.familiarOnly && schema.patterns.questionsLink && !linked ? 'unknown-name' : undefined;
  }

  private isFamiliar(sentence: Sentence, among: 'statements' | 'questions'): boolean {
    const { config, schema, noise } = this.network;
    if (!config.familiarOnly) return true;
    return (
      (schema.patterns.bareNames || !isBare(sentence)) && this.familiar[among].knows(sentence, noise > 0)
    );
  }
}
