import { readdirSync } from 'node:fs';
import { ClevrAsker } from '@edgewise/datagen';
import type { GraphAnswer, PropertyGraph } from '@edgewise/graph-encoding';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../../tools/shared-data.js';
import { readReaderExamples } from '../src/node.js';

const sorted = (answer: GraphAnswer) => (Array.isArray(answer) ? answer.toSorted() : answer);

describe.skipIf(!hasShared)("the original's files", () => {
  const names = hasShared ? readdirSync(shared('data/clevr')) : ['each file'];
  const tracks = ({ edges }: PropertyGraph) =>
    edges.filter(({ type }) => type === 'adjacent').map(({ from, to }) => [from, to].sort().join());

  test.each(names)('%s has our English, programs and answers, but for its known faults', async (name) => {
    const examples = await readReaderExamples(shared('data/clevr', name));
    let compared = 0;
    for (const theirs of examples) {
      const { graph, type } = theirs;
      const ours = new ClevrAsker(graph).answer(type, theirs.arguments);
      if (!ours) {
        // It may name one station twice, and it breaks ties arbitrarily.
        const [a, b] = theirs.arguments.nodes;
        if (b === undefined || a !== b)
          expect(type).toMatch(/^(NearestStationArchitecture|StationPairAdjacent|LineMostArchitecture)$/);
        continue;
      }
      expect(ours.english).toBe(theirs.english);
      if (type === 'LineMostArchitecture') {
        // It counts the ends of edges, and we count stations.
        const modern = new Set(
          graph.nodes
            .filter(({ properties }) => properties.get('architecture') === theirs.arguments.values[0])
            .map(({ id }) => id),
        );
        const stops = (line: unknown) =>
          graph.edges.filter(({ from, to }) => to === `line:${String(line)}` && modern.has(from)).length;
        if (ours.answer !== theirs.answer) expect(stops(ours.answer)).toBeGreaterThan(stops(theirs.answer));
      } else {
        expect(ours.program).toEqual(theirs.program);
        // It loses one of two lines that join the same stations.
        const doubled = tracks(graph)
          .filter((track, index, list) => list.indexOf(track) < index)
          .flatMap((track) => track.split(','));
        if (/^Station(Line|SameLine)/.test(type) && theirs.arguments.nodes.some((id) => doubled.includes(id)))
          continue;
        expect(sorted(ours.answer)).toEqual(sorted(theirs.answer));
      }
      compared++;
    }
    expect(compared).toBeGreaterThan(examples.length / 3);
  });
});
