import { Random } from '@edgewise/core';
import {
  CLEVR_TYPES,
  companyGraph,
  generateClevr,
  graphCourse,
  inUnseenWordings,
  transitCourse,
} from '@edgewise/datagen';
import { expect, test, vi } from 'vitest';
import { TRANSIT_WORDINGS, wordingsIn } from '../src/transit-wordings.js';

vi.setConfig({ testTimeout: 60_000 });

const graph = companyGraph({ employees: 60 });
const templated = (ask: string, path: string[]) => () =>
  graphCourse(graph, {
    count: 200,
    templates: { file: 'q.yaml', questions: [{ ask: [ask], path }], synonyms: new Map() },
  });

test('no test wording is a taught one, and every type has some', () => {
  const all = Object.values(TRANSIT_WORDINGS);
  const taught = new Set(all.flatMap((wordings) => wordingsIn(wordings, ['train', 'validation'])));
  expect(
    all.flatMap((wordings) => wordingsIn(wordings, ['test'])).filter((wording) => taught.has(wording)),
  ).toEqual([]);
  const examples = [...generateClevr({ count: 370, questionsPerGraph: 37 })];
  const unseen = inUnseenWordings(examples, transitCourse({ count: 3000 }), new Random(1));
  expect(new Set(unseen.map(({ type }) => type))).toEqual(new Set(CLEVR_TYPES));
});

test('a seed decides a course, and every slot is filled', () => {
  for (const make of [
    (seed: number) => transitCourse({ count: 2000, seed }),
    (seed: number) => graphCourse(graph, { count: 2000, seed }).course,
  ]) {
    const [first, again, other] = [1, 1, 2].map((seed) =>
      make(seed)
        .lessons.map(({ text }) => text)
        .join('\n'),
    );
    expect(first).toBe(again);
    expect(first).not.toBe(other);
    expect(first).not.toMatch(/[{}|]|undefined/);
  }
});

test('exercises name only nodes that no lesson names', () => {
  const { course, exercises } = graphCourse(graph, { count: 3000 });
  const [taught, asked] = [
    course.lessons.map(({ text }) => text),
    exercises(200).map(({ english }) => english),
  ].map((texts) =>
    graph.nodes.filter(({ kind, name }) => kind === 'employee' && texts.some((text) => text.includes(name))),
  );
  expect(asked.length).toBeGreaterThan(5);
  expect(asked.filter((node) => taught.includes(node))).toEqual([]);
});

test('a graph of one bare node still makes a course', () => {
  const nodes = [{ id: 'a', kind: 'node', name: 'A', properties: new Map() }];
  expect(graphCourse({ nodes, edges: [] }, { count: 50 }).course.lessons.length).toBeGreaterThanOrEqual(50);
});

test("a user's wording is taught with its path", () => {
  const { lessons } = templated('Where (roughly) is the boss of {Employee}?', ['Reports To', 'city'])()
    .course;
  const lesson = lessons.find(({ text }) => text.startsWith('Where (roughly)'))!;
  expect(lesson.hops.map(({ operation, term }) => `${operation} ${term}`)).toEqual([
    'seed employee',
    'follow reports_to',
    'values city',
  ]);
});

test.each([
  ['Who is the boss?', ['reports_to'], /q.yaml, question 1: .* exactly one blank/],
  ['Who leads {team}?', [], /no kind or property "team"/],
  ['Who leads {employee}?', ['leads'], /no edge type or property "leads"/],
  ['Who is in {department}?', ['works_in'], /leads nowhere.*"back"/],
])('the wording %s is refused', (ask, path, message) => {
  expect(templated(ask, path)).toThrow(message);
});
