import { Random } from '@edgewise/core';
import { TRANSIT, type PropertyGraph, type ReaderExample } from '@edgewise/graph-encoding';
import { ClevrAsker, selectClevrTypes } from './clevr-asker.js';
import { clevrNetwork } from './clevr-network.js';

/** The article names its stations with numbers up to seventy. */
const NAMES = Array.from({ length: 71 }, (_, number) => String(number));
const QUESTIONS_PER_GRAPH = 12;

/**
 * The article's training data: small networks, each name as likely as any other. The data set's own numbers are
 * mostly low, which leaves a closed vocabulary with too few examples of the high ones.
 */
export function propertyExamples(options: {
  count: number;
  seed?: number;
  types?: string[];
}): ReaderExample[] {
  const random = new Random('property examples', options.seed ?? 1);
  const types = selectClevrTypes(options.types ?? ['StationProperty']);
  const examples: ReaderExample[] = [];
  while (examples.length < options.count) {
    const graph: PropertyGraph = clevrNetwork(random);
    const stations = graph.nodes.filter(({ kind }) => kind === TRANSIT.station);
    random.sample(NAMES, stations.length).forEach((name, index) => (stations[index].name = name));
    const asker = new ClevrAsker(graph);
    for (let asked = 0; asked < QUESTIONS_PER_GRAPH && examples.length < options.count; asked++) {
      const type = types[examples.length % types.length];
      const question = type.startsWith('StationProperty')
        ? asker.answer(type, { nodes: [random.pick(stations).id], values: [] })
        : asker.ask(type, random);
      if (question) examples.push({ ...question, graph });
    }
  }
  return examples;
}
