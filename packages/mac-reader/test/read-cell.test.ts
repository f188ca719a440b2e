// The read cell under the hops that the generators teach, against the generators' own answers.
import { Random } from '@edgewise/core';
import { CLEVR_TYPES, companyGraph, generateClevr, graphCourse, transitCourse } from '@edgewise/datagen';
import {
  GraphIndex,
  MentionLinker,
  OPERATIONS,
  type Lesson,
  type PropertyGraph,
  type Term,
} from '@edgewise/graph-encoding';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { sameAnswer } from '../src/evaluation.js';
import { outputCell } from '../src/output-cell.js';
import { rings, shortestPath } from '../src/path-primitives.js';
import { ReadCell } from '../src/read-cell.js';

vi.setConfig({ testTimeout: 60_000 });

function carryOut({ graph, text, form, hops }: Lesson, terms: Term[]) {
  const index = new GraphIndex(graph);
  const tokens = new MentionLinker(terms).link(text, index);
  const planned = hops.map(({ operation, term, span }) => ({
    operation,
    term: terms.find(
      ({ role, name }) => name === term && role === (OPERATIONS[operation] as Term & { term: string }).term,
    ),
    mention: span && tokens.find(({ start }) => start === span[0]),
  }));
  const cell = new ReadCell(index, planned);
  for (const hop of planned) cell.apply(hop);
  return outputCell(form, cell);
}

test.each(CLEVR_TYPES.filter((type) => type !== 'StationExistence2'))('%s', (type) => {
  for (const example of generateClevr({ count: 12, types: [type], questionsPerGraph: 2 })) {
    const { lessons, terms } = transitCourse({ count: 1, examples: [example] });
    const { answer } = carryOut(lessons[0], terms);
    expect(sameAnswer(answer, example.answer), `${lessons[0].text}: ${String(answer)}`).toBe(true);
  }
});

const node = (id: string) => ({ id, kind: 'town', name: id, properties: new Map() });
const roads = (strengths: number[]): PropertyGraph => ({
  nodes: ['Hub', 'Near', 'Far'].map(node),
  edges: ['Near', 'Far'].map((to, at) => ({ from: 'Hub', to, type: 'road', strength: strengths[at] })),
});

test("an edge's strength scales its message, and so the confidence", () => {
  const hops: Lesson['hops'] = [{ operation: 'seed', span: [0, 3] }, { operation: 'follow' }];
  const { answer, confidence } = carryOut({ graph: roads([0.8, 0.1]), text: 'Hub', form: 'set', hops }, []);
  expect(answer).toEqual(['Near']);
  expect(confidence).toBeCloseTo(0.8);
});

test('hops that make no sense are refused', () => {
  const lesson = (hops: Lesson['hops']): Lesson => ({ graph: roads([1, 1]), text: 'Hub', form: 'set', hops });
  for (const hops of [
    [],
    [{ operation: 'intersect' }],
    [{ operation: 'every' }, { operation: 'read' }],
  ] as Lesson['hops'][]) {
    expect(() => carryOut(lesson(hops), [])).toThrow(/unlike the questions/);
  }
});

test('a search from both ends finds a path as short as a search from one', () => {
  const edges = fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { maxLength: 14 });
  const property = fc.property(
    edges,
    fc.constantFrom('outgoing', 'either' as const),
    fc.nat(7),
    (pairs, direction, shut) => {
      const { nodes } = new GraphIndex({
        nodes: '01234567'.split('').map(node),
        edges: pairs.map(([from, to]) => ({ from: String(from), to: String(to), type: 'road' })),
      });
      const [start, end, closed] = [
        nodes.get('0')!,
        nodes.get('7')!,
        ({ id }: { id: string }) => id === String(shut),
      ];
      const distance = [...rings(start, { direction }, new Map(), closed)].findIndex((ring) =>
        ring.includes(end),
      );
      const path = shortestPath(start, end, { direction }, closed) ?? [];
      expect(path.length - 1).toBe(distance);
      expect(path.slice(1, -1).some(closed)).toBe(false);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("every lesson about a user's graph can be carried out, or is refused for what the graph lacks", () => {
  const { lessons, terms } = graphCourse(companyGraph({ employees: 30 }), { count: 2000 }).course;
  const reasons = new Random(1)
    .sample(
      lessons.filter(({ form }) => form !== 'refusal'),
      300,
    )
    .map((lesson) => {
      try {
        return carryOut(lesson, terms) && 'answered';
      } catch (error) {
        return (error as { reason: string }).reason;
      }
    });
  expect(reasons.filter((reason) => !['answered', 'no-match', 'ambiguous-name'].includes(reason))).toEqual(
    [],
  );
  expect(reasons.filter((reason) => reason === 'answered').length).toBeGreaterThan(280);
});

test('a number that is held as text counts, "n/a" is no value, and "about 5" is refused', () => {
  const term: Term = { role: 'property', name: 'size', type: 'number' };
  const result = (operation: 'total' | 'highest', ...sizes: (string | number)[]) => {
    const nodes = sizes.map((size, id) => ({ ...node(`t${id}`), properties: new Map([['size', size]]) }));
    const hops = [{ operation: 'every' as const }, { operation, term }];
    const cell = new ReadCell(new GraphIndex({ nodes, edges: [] }), hops);
    for (const hop of hops) cell.apply(hop);
    return outputCell('one', cell).answer;
  };
  expect(result('total', 1, '1,815', 'n/a')).toBe(1816);
  expect(result('highest', 1, '20', 3)).toBe('t1');
  expect(() => result('total', 1, 'about 5')).toThrow(/size of "t1" is "about 5"/);
});
