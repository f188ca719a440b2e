import { Random } from '@edgewise/core';
import type { PropertyGraph, ReaderExample } from '@edgewise/graph-encoding';
import { CLEVR_TYPES, ClevrAsker, selectClevrTypes } from './clevr-asker.js';
import { clevrNetwork, type NetworkOptions } from './clevr-network.js';

export interface ClevrOptions extends NetworkOptions {
  count: number;
  seed?: number;
  /** Type names or prefixes, asked in turn. Default: all 37. */
  types?: string[];
  /** At most this many questions in a row share a graph. Default: 1. */
  questionsPerGraph?: number;
}

/** CLEVR-graph examples. Each split draws its graphs from its own random stream. */
export function* generateClevr(options: ClevrOptions): Generator<ReaderExample> {
  const { count, seed = 0, split = 'train', questionsPerGraph = 1 } = options;
  const types = options.types?.length ? selectClevrTypes(options.types) : CLEVR_TYPES;
  const random = new Random('clevr', seed, split);
  for (let made = 0; made < count;) {
    const graph: PropertyGraph = clevrNetwork(random, options);
    const asker = new ClevrAsker(graph);
    const last = Math.min(count, made + Math.max(1, questionsPerGraph));
    for (; made < last; made++) {
      const question = asker.ask(types[made % types.length], random);
      if (!question) break;
      yield { ...question, graph };
    }
  }
}
