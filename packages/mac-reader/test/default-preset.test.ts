import { companyGraph, graphCourse } from '@edgewise/datagen';
import { createReaderTrainable, Reader, resolveReaderConfig } from '@edgewise/mac-reader';
import { tf } from '@edgewise/nn';
import { train } from '@edgewise/training';
import { MultiGraph } from 'graphology';
import { beforeAll, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 60_000 });

const graph = companyGraph({ employees: 60 });
const { course, exercises } = graphCourse(graph, { count: 10_000 });
const [boss, clerk] = graph.nodes;
let reader: Reader;

const employee = (id: string, name: string, properties = {}) => ({
  id,
  kind: 'employee',
  name,
  properties: new Map<string, string>(Object.entries(properties)),
});

beforeAll(async () => {
  const config = resolveReaderConfig('default', {
    updates: 2200,
    batch: 32,
    width: 48,
    rate: 0.012,
    threshold: 0.5,
  });
  const trainable = await createReaderTrainable({ course, config });
  await train(trainable);
  reader = await Reader.load(trainable.model.save());
}, 180_000);

test('it answers about nodes that no lesson named', async () => {
  const { accuracy, count } = await reader.evaluate(exercises(420));
  expect(count).toBeGreaterThan(400);
  expect(accuracy).toBeGreaterThan(0.9);
});

test('an untrained network does not', async () => {
  const { model } = await createReaderTrainable({
    course: { ...course, lessons: course.lessons.slice(0, 500) },
  });
  expect((await model.evaluate(exercises(42))).accuracy).toBe(0);
});

test('an answer has its evidence, and an explanation shows each hop', async () => {
  const reply = await reader
    .open(graph)
    .ask(`what is the city of ${clerk.name.toUpperCase()}`, { explain: true });
  expect(reply).toMatchObject({
    answer: clerk.properties.get('city'),
    evidence: [clerk.name],
    mentionedIds: [clerk.id],
  });
  const { words, hops } = reply.explanation!;
  expect(hops.map(({ label }) => label)).toEqual(['seed', 'read city', 'answer: one']);
  expect(words[hops[0].words.indexOf(Math.max(...hops[0].words))]).toBe(clerk.name.toUpperCase());
});

test.each([
  [`What is the city of ${clerk.name.slice(0, -1)}x?`, 'unknown-name'],
  ['How many employees have city Atlantis?', 'unknown-name'],
  ['What is the city of Twin?', 'ambiguous-name'],
  ['What is the age of Blank?', 'missing-property'],
  ['Write me a poem.', 'unfamiliar-question'],
  ['', 'unfamiliar-question'],
  ['How many employees have age under 30 miles?', /partly|unfamiliar/],
  [`Who does not report to ${boss.name}?`, /partly|unfamiliar/],
  [`What is the age and salary of ${boss.name}?`, /partly|unfamiliar/],
])('%s is refused', async (question, reason) => {
  const nodes = [...graph.nodes, employee('a', 'Twin'), employee('b', 'twin'), employee('c', 'Blank')];
  const reply = await reader.open({ ...graph, nodes }).ask(question);
  expect(reply).toMatchObject({ answer: null, confidence: 0, reason: expect.stringMatching(reason) });
  if (question.endsWith('x?')) expect(reply.nearest![0]).toBe(clerk.name);
});

test('"not" and "under" change the answer', async () => {
  const opened = reader.open(graph);
  const count = async (rest: string) => (await opened.ask(`How many employees ${rest}?`)).answer;
  const ages = graph.nodes.flatMap(({ properties }) => (properties.get('age') as number) ?? []);
  expect(await count('have age 30')).toBe(ages.filter((age) => age === 30).length);
  expect(await count('do not have age 30')).toBe(ages.filter((age) => age !== 30).length);
  expect(await count('have age under 30')).toBe(ages.filter((age) => age < 30).length);
});

test('a name that two kinds share is settled by the property', async () => {
  const project = graph.nodes.find(({ kind }) => kind === 'project')!;
  const opened = reader.open({
    ...graph,
    nodes: [...graph.nodes, employee('twin', project.name, { role: 'writer' })],
  });
  expect((await opened.ask(`What is the role of ${project.name}?`)).answer).toBe('writer');
  expect((await opened.ask(`What is the status of ${project.name}?`)).answer).toBe(
    project.properties.get('status'),
  );
});

test('it sees changes, answers many questions at once, and keeps no tensor', async () => {
  const opened = reader.open(graph);
  const before = tf.memory().numTensors;
  const questions = [
    'What is the city of Zed Quill?',
    'Which employees have city Thule?',
    'Who reports to Zed Quill?',
  ];
  const answers = () => Promise.all(questions.map(async (question) => (await opened.ask(question)).answer));
  opened.setNode(employee('new', 'Zed Quill', { city: 'Thule' }));
  opened.addEdge({ from: clerk.id, to: 'new', type: 'reports_to' });
  expect(await answers()).toEqual(['Thule', ['Zed Quill'], [clerk.name]]);
  opened.removeNode('new');
  expect(await answers()).toEqual([null, null, null]);
  expect(tf.memory().numTensors).toBe(before);
});

test('it follows a graphology instance until it is closed', async () => {
  const live = new MultiGraph();
  for (const name of ['Ann', 'Bo', 'Cy']) live.addNode(name, { kind: 'employee', city: 'Oslo' });
  live.addEdge('Bo', 'Ann', { type: 'reports_to' });
  const opened = reader.open(live);
  const answer = async (question: string) => (await opened.ask(question)).answer;
  const edge = live.addEdge('Cy', 'Ann', { type: 'reports_to' });
  live.setNodeAttribute('Ann', 'city', 'Lima');
  expect([await answer('What is the city of Ann?'), await answer('Who reports to Ann?')]).toEqual([
    'Lima',
    ['Bo', 'Cy'],
  ]);
  live.setEdgeAttribute(edge, 'type', 'knows');
  expect(await answer('Who reports to Ann?')).toEqual(['Bo']);
  live.dropNode('Bo');
  expect(await answer('How many employees have city Oslo?')).toBe(1);
  opened.close();
  live.clear();
  expect(await answer('What is the city of Ann?')).toBe('Lima');
});

test("the model file holds none of the graph's names or values", () => {
  const header = JSON.stringify(reader.toFile().vocabulary).toLowerCase();
  for (const text of [
    ...graph.nodes.map(({ name }) => name.split(' ').at(-1)!).filter((name) => name.length > 5),
    'oslo',
    'engineer',
  ]) {
    expect(header).not.toContain(text.toLowerCase());
  }
});

test('bad settings, damaged files and huge questions are input errors', async () => {
  expect(() => resolveReaderConfig('default', { depth: 3 })).toThrow(/no setting "depth"/);
  expect(() => resolveReaderConfig('default', { width: 7 })).toThrow(/"width" is not valid/);
  await expect(Reader.fromFile({ ...reader.toFile(), vocabulary: {} })).rejects.toThrow(
    /vocabulary is damaged/,
  );
  await expect(Reader.fromFile({ ...reader.toFile(), kind: 'ggtnn' })).rejects.toThrow(/not a reader/);
  await expect(reader.open(graph).ask('x'.repeat(20_000))).rejects.toThrow(/limit/);
});
