import { GraphIndex, MentionLinker, nameKey, questionWords, type Term } from '@edgewise/graph-encoding';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const node = (name: string, kind = 'station', properties = {}) => ({
  id: `${kind}:${name}`,
  kind,
  name,
  properties: new Map<string, string>(Object.entries(properties)),
});
const terms: Term[] = [
  { role: 'property', name: 'startDate', type: 'date' },
  { role: 'property', name: 'music', type: 'text' },
  { role: 'edge', name: 'WORKS_AT' },
];
const graph = new GraphIndex({
  nodes: [
    node("King's Cross St. Pancras"),
    node('Elephant & Castle', 'station', { music: 'rock n roll' }),
    node('Victoria'),
    node('Victoria Line', 'line'),
    node('Is It', 'film'),
    node('São Paulo'),
  ],
  edges: [],
});
const link = (question: string, options = {}) => new MentionLinker(terms).link(question, graph, options);

test.each([
  ['KING’S CROSS ST PANCRAS', ["King's Cross St. Pancras"]],
  ['kings cross st. pancras', ["King's Cross St. Pancras"]],
  ['elephant and castle', ['Elephant & Castle']],
  ['sao paulo', ['São Paulo']],
  ['Victoria', ['Victoria', 'Victoria Line']],
  ['victoria line', ['Victoria Line']],
])('%s is one mention', (text, names) => {
  expect(link(text).map(({ nodes }) => nodes.map(({ name }) => name))).toEqual([names]);
});

test('values, terms and literals are linked', () => {
  const tokens = link('Rock n Roll, start dates, worked at -1,250.5 5 March 2020 no');
  expect(
    tokens.map(({ values, terms: [term], literal }) => values[0]?.value ?? term?.name ?? literal),
  ).toEqual(['rock n roll', 'startDate', 'WORKS_AT', -1250.5, '2020-03-05', false]);
});

test('signs that change a meaning are kept', () => {
  expect(nameKey("isn't != <= $5 10% a-b")).toBe('is not != <= $ 5 10 % a b');
});

test('an unknown name is one token, even where it holds a known one', () => {
  const knows = (word: string) => ['is', 'there'].includes(word);
  const texts = (question: string) => link(question, { knows }).map(({ text }) => text);
  expect(texts('is there Victoria North')).toEqual(['is', 'there', 'Victoria North']);
  expect(texts('is there Victoria today')).toEqual(['is', 'there', 'Victoria', 'today']);
});

test('caution keeps a name from swallowing ordinary words', () => {
  expect([
    link('is it').length,
    link('is it', { caution: 'case' }).length,
    link('Is It', { caution: 'case' }).length,
  ]).toEqual([1, 2, 1]);
});

test('words are in order and inside the text, whatever it is', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (text) =>
    questionWords(text).every(
      ({ start, end }, at, words) => start >= (words[at - 1]?.end ?? 0) && start < end && end <= text.length,
    ),
  );
  fc.assert(property, { seed: 1 });
});

test('a changed index equals one that is built afresh', () => {
  const [a, b] = [node('A', 'station', { music: 'pop' }), node('B', 'station', { music: 'pop' })];
  const changed = new GraphIndex({
    nodes: [a, b, node('C')],
    edges: [
      { from: a.id, to: b.id, type: 'x' },
      { from: 'station:C', to: a.id, type: 'y' },
    ],
  });
  changed.removeNode('station:C');
  changed.setNode({ ...b, name: 'D', properties: new Map() });
  changed.removeEdge({ from: a.id, to: b.id, type: 'x' });
  expect(changed.usage).toEqual(new GraphIndex({ nodes: [a], edges: [] }).usage);
  expect(['a', 'b', 'c', 'd', 'pop'].map((key) => changed.phrases.get(key) !== undefined)).toEqual([
    true,
    false,
    false,
    true,
    true,
  ]);
  expect(changed.nodes.get(a.id)!.links).toEqual([]);
});

test('a word that ends other names makes a new name of the one before it', () => {
  const options = { knows: (word: string) => word === 'is' };
  const spans = (question: string) => link(question, options).map(({ text, nodes }) => [text, nodes.length]);
  expect(spans('is victoria castle').at(-1)).toEqual(['victoria castle', 0]);
  expect(spans('is victoria nearby').slice(1)).toEqual([
    ['victoria', 2],
    ['nearby', 0],
  ]);
});
