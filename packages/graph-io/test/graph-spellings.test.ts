import { expect, test } from 'vitest';
import { parseGraph } from '../src/index.js';

const json = (...attributes: object[]) => [
  {
    name: 'g.json',
    text: JSON.stringify({ nodes: attributes.map((each, key) => ({ key, attributes: each })) }),
  },
];

test('kinds that differ only in letter case are refused, in JSON and in CSV', () => {
  const csv = [{ name: 'people.csv', text: ':ID,:LABEL\n1,employee\n2,Employee\n' }];
  for (const files of [json({ kind: 'employee' }, { kind: 'Employee' }), csv])
    expect(() => parseGraph(files)).toThrow(/kinds "Employee" and "employee" differ only/);
});

test('so are such properties, but only within one kind', () => {
  expect(() => parseGraph(json({ city: 'Oslo' }, { City: 'Lima' }))).toThrow(/properties "City" and "city"/);
  expect(parseGraph(json({ kind: 'firm', city: 'Oslo' }, { City: 'Lima' })).nodes).toHaveLength(2);
});
