import Graphology from 'graphology';
import { expect, test } from 'vitest';
import { fromGraphology, fromGraphologyEdge, fromGraphologyNode } from '../src/index.js';

test('an instance and its JSON give the same graph', () => {
  const graph = new Graphology({ multi: true });
  graph.addNode('007', { name: 'Bond', kind: 'agent', aliases: ['James'], age: 40, retired: null });
  graph.addNode('m');
  graph.addDirectedEdge('007', 'm', { type: 'reports_to', since: 1953, strength: 0.5 });
  graph.addUndirectedEdge('007', 'm');
  expect(fromGraphology(graph)).toEqual({
    nodes: [
      { id: '007', kind: 'agent', name: 'Bond', aliases: ['James'], properties: new Map([['age', 40]]) },
      { id: 'm', kind: 'node', name: 'm', properties: new Map() },
    ],
    edges: [
      { from: '007', to: 'm', type: 'reports_to', strength: 0.5, properties: new Map([['since', 1953]]) },
      { from: '007', to: 'm', type: 'link', undirected: true },
    ],
  });
  expect(fromGraphology(JSON.parse(JSON.stringify(graph)))).toEqual(fromGraphology(graph));
});

test('values of every shape become properties', () => {
  const attributes = {
    born: new Date('1990-05-01'),
    id: 2n ** 60n,
    tags: ['a', 'b'],
    home: { city: 'Oslo' },
    draw: () => {},
  };
  expect(Object.fromEntries(fromGraphologyNode('a', attributes).properties)).toEqual({
    born: '1990-05-01',
    id: '1152921504606846976',
    tags: 'a, b',
    'home.city': 'Oslo',
  });
  const loop: Record<string, unknown> = {};
  loop.self = loop;
  expect(() => fromGraphologyNode('a', loop)).toThrow('levels of nesting');
});

test('a strength on another scale stays a property on every edge', () => {
  const edges = [1, 5].map((strength) => ({ source: 'a', target: 'a', attributes: { strength } }));
  const graph = fromGraphology({ nodes: [{ key: 'a' }], edges });
  expect(graph.edges.map((edge) => [edge.strength, edge.properties?.get('strength')])).toEqual([
    [undefined, 1],
    [undefined, 5],
  ]);
  expect(fromGraphologyEdge('a', 'b', { strength: 0.2 })).toEqual({
    from: 'a',
    to: 'b',
    type: 'link',
    strength: 0.2,
  });
});

test('repeated keys and loose ends are refused', () => {
  expect(() => fromGraphology({ nodes: [{ key: 1 }, { key: '1' }] })).toThrow(
    'node 2: Two nodes have the key "1"',
  );
  expect(() => fromGraphology({ nodes: [{ key: 1 }], edges: [{ source: 1, target: 2 }] })).toThrow(
    'edge 1: No node has the key "2"',
  );
});
