import type { PropertyGraph } from '@edgewise/graph-encoding';
import type { OpenGraph } from './open-graph.js';
import type { ReaderAnswer } from './reply.js';

export interface Exercise {
  graph: PropertyGraph;
  english: string;
  type: string;
  answer: ReaderAnswer;
}

/** The shares answered rightly and refused. The rest were answered wrongly. */
export interface Score {
  count: number;
  accuracy: number;
  refused: number;
}

export interface ReaderEvaluation extends Score {
  byType: Record<string, Score>;
}

/** Lists are sets, one item is its own list, and a name may have been read as a number. */
export function sameAnswer(given: ReaderAnswer, expected: ReaderAnswer): boolean {
  const [a, b] = [given, expected].map((answer) => JSON.stringify([answer].flat().map(textOf).sort()));
  return a === b;
}

/** A sum's last digits depend on the order of its terms. */
function textOf(value: string | number | boolean): string {
  return String(
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(10)) : value,
  );
}

export async function evaluate(
  open: (graph: PropertyGraph) => OpenGraph,
  exercises: Iterable<Exercise> | AsyncIterable<Exercise>,
): Promise<ReaderEvaluation> {
  const tally = (): Score => ({ count: 0, accuracy: 0, refused: 0 });
  const [all, byType] = [tally(), new Map<string, Score>()];
  let current: { graph: PropertyGraph; opened: OpenGraph } | undefined;
  for await (const { graph, english, type, answer: expected } of exercises) {
    if (current?.graph !== graph) current = { graph, opened: open(graph) };
    const { answer } = await current.opened.ask(english);
    if (!byType.has(type)) byType.set(type, tally());
    for (const score of [all, byType.get(type)!]) {
      score.count++;
      if (answer === null) score.refused++;
      else if (sameAnswer(answer, expected)) score.accuracy++;
    }
  }
  const shares = ({ count, accuracy, refused }: Score): Score => ({
    count,
    accuracy: accuracy / Math.max(1, count),
    refused: refused / Math.max(1, count),
  });
  return {
    ...shares(all),
    byType: Object.fromEntries([...byType].map(([type, score]) => [type, shares(score)])),
  };
}
