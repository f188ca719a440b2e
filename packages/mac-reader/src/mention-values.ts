// What a hop's mention stands for: a node, a value to match, or a bound to compare with.
import { quote } from '@edgewise/core';
import {
  isDate,
  type GraphIndex,
  type IndexedNode,
  type LinkedToken,
  type Operation,
  type PropertyValue,
  type Term,
  type Usage,
} from '@edgewise/graph-encoding';
import { unknownName } from './nearest-names.js';
import { Refusal } from './reply.js';

const LISTED = 10;

/** Whether any node of a kind has what a hop would read. */
export function kindSuits(
  graph: GraphIndex,
  kind: string,
  operation: Operation,
  { role, name }: Term,
): boolean {
  if (role === 'kind') return true;
  const directions = { follow: ['outgoing'], commonest: ['outgoing'], followBack: ['incoming'] };
  const parts =
    role === 'property' ? ['property'] : (directions[operation as 'follow'] ?? ['outgoing', 'incoming']);
  return parts.some((part) => graph.usage.get(kind)?.[part as keyof Usage].has(name));
}

/** The one node that a name stands for. Of several, those that the rest of the question cannot be about are left out. */
export function namedNode(
  graph: GraphIndex,
  { text, nodes }: LinkedToken,
  kind: string | undefined,
  suits: (kind: string) => boolean,
): IndexedNode {
  let fitting = nodes.filter((node) => kind === undefined || node.kind === kind);
  if (fitting.length === 0) throw unknownName(text, kind ?? 'node', namesOf(graph, kind));
  const preferences = [
    (node: IndexedNode): boolean => suits(node.kind),
    (node: IndexedNode): boolean => isSpelled(node, text),
  ];
  for (const prefers of preferences) if (fitting.some(prefers)) fitting = fitting.filter(prefers);
  if (fitting.length === 1) return fitting[0];
  const listed = fitting.slice(0, LISTED).map((node) => `${node.name} (${node.kind} ${node.id})`);
  throw new Refusal(
    'ambiguous-name',
    `${quote(text)} fits ${fitting.length} nodes: ${listed.join(', ')}.`,
    listed,
  );
}

/** Links ignore punctuation and accents, which may be all that tells two names apart. */
function isSpelled({ name, aliases = [] }: IndexedNode, text: string): boolean {
  return [name, ...aliases].some((label) => label.toLowerCase() === text.toLowerCase());
}

function* namesOf(graph: GraphIndex, kind?: string): Generator<string> {
  for (const node of kind === undefined ? graph.nodes.values() : (graph.kinds.get(kind)?.keys() ?? []))
    yield node.name;
}

function* valuesOf(graph: GraphIndex, property: string): Generator<string> {
  for (const { properties } of graph.nodes.values()) {
    const value = properties.get(property);
    if (typeof value === 'string') yield value;
  }
}

/** Tests whether a property's value is the one mentioned. A year or a month matches each of its days. */
export function matcher(
  graph: GraphIndex,
  term: Term,
  mention: LinkedToken,
): (value?: PropertyValue) => boolean {
  const linked = mention.values.filter(({ property }) => property === term.name).map(({ value }) => value);
  const { literal } = mention;
  const period = term.type === 'date' || typeof literal === 'string' ? periodOf(mention) : undefined;
  const fitsType = typeof literal === term.type || (term.type === 'text' && typeof literal === 'number');
  if (linked.length === 0 && period === undefined && !fitsType) {
    throw unknownName(mention.text, term.name, valuesOf(graph, term.name));
  }
  return (value) => {
    if (typeof value !== 'string') return value !== undefined && value === literal;
    return linked.includes(value) || (period !== undefined && value.startsWith(period));
  };
}

/** Gives a value's side of the mentioned bound as a sign, or NaN for one that cannot be compared. */
export function comparer(term: Term, mention: LinkedToken): (value?: PropertyValue) => number {
  const { literal, text } = mention;
  const period = periodOf(mention);
  if (term.type === 'number' && typeof literal === 'number') {
    return (value) => (typeof value === 'number' ? value - literal : NaN);
  }
  if (term.type !== 'date' || period === undefined) {
    throw new Refusal('partly-understood', `${quote(term.name)} cannot be compared with ${quote(text)}.`);
  }
  return (value) => (!isDate(value) ? NaN : value.startsWith(period) ? 0 : value < period ? -1 : 1);
}

/** A number or a date as something to rank by, or NaN. */
export function magnitude(value?: PropertyValue): number {
  return typeof value === 'number' ? value : isDate(value) ? Date.parse(value) : NaN;
}

function periodOf({ literal, text }: LinkedToken): string | undefined {
  if (typeof literal === 'string') return literal;
  return /^\d{4}$/.test(text) ? text : undefined;
}
