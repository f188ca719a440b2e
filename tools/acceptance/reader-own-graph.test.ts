// `train graph` on an invented firm of about 3,000 nodes, and the same model on one of 100,000.
import { readFileSync, writeFileSync } from 'node:fs';
import { companyGraph, graphCourse } from '@edgewise/datagen';
import { Reader } from '@edgewise/mac-reader';
import { beforeAll, expect, test } from 'vitest';
import { appCli } from '../run-cli.js';

const cli = appCli('cli');
const graph = companyGraph({ employees: 2600 });
let seconds: number;
let reader: Reader;

function write(nodes = graph.nodes) {
  const json = {
    nodes: nodes.map(({ id, kind, name, properties }) => ({
      key: id,
      attributes: { kind, name, ...Object.fromEntries(properties) },
    })),
    edges: graph.edges.map(({ from, to, type, properties = [] }) => ({
      source: from,
      target: to,
      attributes: { type, ...Object.fromEntries(properties) },
    })),
  };
  writeFileSync(cli.path('firm.json'), JSON.stringify(json));
}

beforeAll(async () => {
  write();
  const began = performance.now();
  const { status, stdout, stderr } = await cli.run([
    'train',
    'graph',
    '--graph',
    'firm.json',
    '--out',
    'model',
  ]);
  if (status !== 0) throw new Error(stderr);
  seconds = (performance.now() - began) / 1000;
  console.log(`train graph, ${graph.nodes.length} nodes: ${seconds.toFixed(1)} s\n${stdout}`);
  reader = await Reader.load(readFileSync(cli.path('model')));
}, 600_000);

test('it trains within a minute', () => {
  expect(seconds).toBeLessThan(60);
});

test('it scores 99% on a firm that it has never seen', async () => {
  const other = graphCourse(companyGraph({ employees: 2600, seed: 99 }), { count: 0, seed: 99 });
  const { count, accuracy, refused } = await reader.evaluate(other.exercises(4200));
  console.log(`Another firm: ${count} questions, ${accuracy} right, ${refused} refused`);
  expect(accuracy).toBeGreaterThanOrEqual(0.99);
}, 120_000);

test('a node and a value that are added to the file need no training', async () => {
  const properties = new Map([['city', 'Ulan Bator']]);
  write([...graph.nodes, { id: 'new', kind: 'employee', name: 'Zed Quill', properties }]);
  const questions = ['What is the city of Zed Quill?', 'Which employee has city Ulan Bator?'];
  const { stdout } = await cli.run(['ask', 'model', '--graph', 'firm.json', '--json', ...questions]);
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).answer);
  expect(answers).toEqual(['Ulan Bator', ['Zed Quill']]);
}, 60_000);

test('on 100,000 nodes a local question takes 2 ms, and a whole-graph one 200 ms', async () => {
  const large = companyGraph({ employees: 86_000, seed: 2 });
  const opening = performance.now();
  const opened = reader.open(large);
  console.log(`Indexing ${large.nodes.length} nodes: ${(performance.now() - opening).toFixed(0)} ms`);
  const name = (index: number) => large.nodes[1 + ((index * 7919) % 85_000)].name;
  const median = async (times: number, question: (index: number) => string) => {
    const spans = [];
    for (let index = 0; index < times; index++) {
      const began = performance.now();
      const { message } = await opened.ask(question(index));
      spans.push(performance.now() - began);
      expect(message).toBeUndefined();
    }
    const middle = spans.sort((a, b) => a - b)[times >> 1];
    console.log(`${middle.toFixed(2)} ms: ${question(0)}`);
    return middle;
  };
  const local = [
    await median(501, (index) => `What is the salary of ${name(index)}?`),
    await median(501, (index) => `Who reports to ${name(index)}?`),
    await median(501, (index) => `What is the city of the department that ${name(index)} works in?`),
  ];
  const whole = [
    await median(9, () => 'Which employees have city Oslo?'),
    await median(9, () => 'How many employees have age under 40 and role designer?'),
    await median(9, () => 'Which employee has the latest start date?'),
    await median(9, () => 'What is the average salary of employees?'),
    await median(9, (index) => `What is the shortest path between ${name(index)} and ${name(index + 50)}?`),
  ];
  expect(Math.max(...local)).toBeLessThan(2);
  expect(Math.max(...whole)).toBeLessThan(200);
}, 120_000);
