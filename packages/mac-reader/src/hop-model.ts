import { quote } from '@edgewise/core';
import { CAUTIONS, MentionLinker, type GraphIndex, type LinkedToken } from '@edgewise/graph-encoding';
import type { Parameters } from '@edgewise/nn';
import { z } from 'zod';
import { isNode, labelOf, type Channel } from './channel.js';
import type { ReaderConfig } from './config.js';
import { HopNetwork } from './hop-network.js';
import { planHops, type Plan, type PlannedHop } from './hop-plan.js';
import { EXPLAINED_NODES, type Finding, type ReaderModel } from './model.js';
import { outputCell } from './output-cell.js';
import { QuestionFeatures } from './question-features.js';
import { ReadCell, unfamiliar } from './read-cell.js';
import { Refusal, type ExplainedHop, type Explanation, type RefusalReason } from './reply.js';
import { droppedToken, missesYesOrNo, type Cue } from './word-cues.js';

const MISLINKED: RefusalReason[] = ['unfamiliar-question', 'partly-understood', 'unknown-name'];

const strings = z.array(z.string());

export const hopVocabularySchema = z.object({
  words: strings,
  terms: z.array(
    z.object({
      role: z.enum(['kind', 'edge', 'property']),
      name: z.string(),
      type: z.enum(['text', 'number', 'date', 'boolean']).optional(),
      synonyms: strings.optional(),
      values: z.array(z.tuple([z.string(), z.string()])).optional(),
    }),
  ),
  cues: z.array(z.object({ word: z.string(), effects: strings, counted: z.boolean() })),
  yesOrNoOpenings: strings,
});

export type HopVocabulary = z.infer<typeof hopVocabularySchema>;

/** The default preset: link the mentions, let the network plan its hops, check the plan, and read the graph. */
export class HopModel implements ReaderModel {
  readonly network: HopNetwork;
  readonly features: QuestionFeatures;
  private readonly linker: MentionLinker;
  private readonly cues: Map<string, Cue>;

  constructor(
    readonly parameters: Parameters,
    private readonly config: ReaderConfig,
    readonly vocabulary: HopVocabulary,
  ) {
    const { words, terms, cues } = vocabulary;
    this.features = new QuestionFeatures(words, terms);
    this.linker = new MentionLinker(terms);
    this.cues = new Map(cues.map((cue) => [cue.word, cue]));
    this.network = new HopNetwork(parameters, {
      features: this.features.size,
      terms: terms.length,
      width: config.width,
    });
  }

  /** It answers from the first linking that makes sense, and otherwise gives the first one's refusal. */
  answer(question: string, graph: GraphIndex, explanation?: Explanation): Finding {
    let first: Refusal | undefined;
    for (const tokens of this.linkings(question, graph)) {
      const told = first ? explanation && { words: [], hops: [] } : explanation;
      try {
        const finding = this.read(tokens, graph, told);
        Object.assign(explanation ?? {}, told);
        return finding;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        first ??= error;
        if (!MISLINKED.includes(error.reason)) break;
      }
    }
    throw first ?? unfamiliar();
  }

  /** A long name may swallow ordinary words, so there can be several ways to link a question. Nearly all have one. */
  private linkings(question: string, graph: GraphIndex): LinkedToken[][] {
    const knows = (word: string): boolean => this.features.knows(word);
    const [longest, ...cautious] = CAUTIONS.map((caution) =>
      this.linker.link(question, graph, { knows, caution }),
    );
    const [exact, split] = cautious.map((tokens) =>
      tokens.some((token) => this.features.isUnknown(token)) ? [] : tokens,
    );
    // Someone who types capitals is likely to have typed the name's own.
    const ordered = /.\p{Lu}/u.test(question) ? [exact, longest, split] : [longest, exact, split];
    const distinct = new Map(ordered.map((tokens) => [tokens.map(({ end }) => end).join(), tokens]));
    return [...distinct.values()].filter((tokens) => tokens.length > 0);
  }

  private read(tokens: LinkedToken[], graph: GraphIndex, explanation?: Explanation): Finding {
    const plan = planHops(this.network, this.features, tokens);
    if (explanation) {
      const output = { label: `answer: ${plan.form}`, words: plan.formAttention, nodes: [], relations: [] };
      explanation.words = tokens.map(({ text }) => text);
      explanation.hops = [...plan.hops.map((hop) => this.explain(hop)), output];
    }
    const refusal = this.objection(tokens, plan);
    if (refusal) throw refusal;
    const cell = new ReadCell(graph, plan.hops);
    plan.hops.forEach((hop, index) => {
      const channel = cell.apply(hop);
      if (explanation) explanation.hops[index].nodes = strongest(channel);
    });
    const finding = outputCell(plan.form, cell);
    return { ...finding, confidence: Math.min(1, finding.confidence * plan.probability) };
  }

  private objection(tokens: LinkedToken[], plan: Plan): Refusal | undefined {
    const reading = { tokens, ...plan };
    const isUnsure = plan.probability < this.config.threshold || plan.probability === 0;
    if (plan.form === 'refusal' || isUnsure || missesYesOrNo(reading, this.vocabulary.yesOrNoOpenings)) {
      const unknown = tokens.filter((token) => this.features.isUnknown(token)).map(({ text }) => quote(text));
      const { reason, message } = unfamiliar();
      return new Refusal(
        reason,
        unknown.length > 0 ? `${message} It does not know ${unknown.join(' or ')}.` : message,
      );
    }
    const dropped = droppedToken(reading, this.cues, (word) => this.features.knows(word));
    if (!dropped) return undefined;
    return new Refusal(
      'partly-understood',
      `The model cannot tell what ${quote(dropped.text)} does in this question.`,
    );
  }

  private explain({ operation, term, attention, termWeights }: PlannedHop): ExplainedHop {
    const relations = [...termWeights]
      .map(([position, weight]) => ({ name: this.features.terms[position - 1]?.name ?? 'any', weight }))
      .sort((a, b) => b.weight - a.weight);
    return {
      label: term ? `${operation} ${term.name}` : operation,
      words: attention,
      nodes: [],
      relations: relations.slice(0, 5),
    };
  }
}

function strongest(channel: Channel): ExplainedHop['nodes'] {
  return [...channel]
    .sort((a, b) => b[1] - a[1])
    .slice(0, EXPLAINED_NODES)
    .map(([item, weight]) => ({ id: isNode(item) ? item.id : '', name: String(labelOf(item)), weight }));
}
