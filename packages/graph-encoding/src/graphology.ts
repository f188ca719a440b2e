import { checkLimit, InputError, quote } from '@edgewise/core';
import type {
  Properties,
  PropertyEdge,
  PropertyGraph,
  PropertyNode,
  PropertyValue,
} from './property-graph.js';

export type Attributes = Record<string, unknown>;

/** What graphology's `export` gives. */
export interface GraphologyJson {
  options?: { type?: string };
  nodes: { key: string | number; attributes?: Attributes }[];
  edges?: {
    source: string | number;
    target: string | number;
    attributes?: Attributes;
    undirected?: boolean;
  }[];
}

/** A snapshot of a graphology instance or of its JSON. */
export function fromGraphology(source: GraphologyJson | { export(): GraphologyJson }): PropertyGraph {
  const { options, nodes, edges = [] } = 'export' in source ? source.export() : source;
  checkLimit('nodes', nodes.length);
  checkLimit('edges', edges.length);
  const graph: PropertyGraph = {
    nodes: nodes.map(({ key, attributes }) => fromGraphologyNode(String(key), attributes)),
    edges: edges.map(({ source: from, target: to, attributes, undirected }) =>
      edgeOf(String(from), String(to), attributes, undirected === true || options?.type === 'undirected'),
    ),
  };
  liftStrengths(graph.edges);
  checkReferences(graph);
  return graph;
}

/** Its name is `name`, else `label`, else the key. Its kind is `kind`, else `node`. */
export function fromGraphologyNode(id: string, attributes: Attributes = {}): PropertyNode {
  const { aliases, ...others } = attributes;
  const properties = toProperties(others);
  const name = take(properties, 'name') ?? take(properties, 'label') ?? id;
  const node: PropertyNode = { id, kind: take(properties, 'kind') ?? 'node', name, properties };
  const otherNames = [aliases].flat().flatMap((alias) => toValue(alias) ?? []);
  if (otherNames.length > 0) node.aliases = otherNames.map(String);
  return node;
}

/** Its type is `type`, else `label`, else `link`. */
export function fromGraphologyEdge(
  from: string,
  to: string,
  attributes?: Attributes,
  undirected?: boolean,
): PropertyEdge {
  const edge = edgeOf(from, to, attributes, undirected);
  liftStrengths([edge]);
  return edge;
}

function edgeOf(
  from: string,
  to: string,
  attributes: Attributes = {},
  undirected: boolean = false,
): PropertyEdge {
  const properties = toProperties(attributes);
  const edge: PropertyEdge = {
    from,
    to,
    type: take(properties, 'type') ?? take(properties, 'label') ?? 'link',
  };
  if (undirected) edge.undirected = true;
  if (properties.size > 0) edge.properties = properties;
  return edge;
}

/** A property called `strength` is the edges' strength if it is from 0 to 1 on all of them. */
export function liftStrengths(edges: PropertyEdge[]): void {
  const holders = edges.filter((edge) => edge.properties?.has('strength'));
  const values = holders.map((edge) => edge.properties!.get('strength'));
  if (!values.every((value): value is number => typeof value === 'number' && value >= 0 && value <= 1))
    return;
  holders.forEach((edge, index) => {
    edge.strength = values[index];
    edge.properties!.delete('strength');
    if (edge.properties!.size === 0) delete edge.properties;
  });
}

/** Nested objects become `outer.inner`, a list becomes one text, and null or empty values are absent. */
export function toProperties(attributes: Attributes): Properties {
  const properties: Properties = new Map();
  const add = (holder: Attributes, prefix: string, depth: number): void => {
    checkLimit('nesting', depth);
    for (const key of Object.keys(holder)) {
      const given = holder[key];
      const value =
        Array.isArray(given) && given.every(isScalar) ? toValue(given.join(', ')) : toValue(given);
      if (value !== undefined) properties.set(prefix + key, value);
      else if (Array.isArray(given) || isPlainObject(given))
        add(given as Attributes, `${prefix}${key}.`, depth + 1);
    }
  };
  add(attributes, '', 1);
  return properties;
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object';
}

export function isPlainObject(value: unknown): value is Attributes {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

function toValue(value: unknown): PropertyValue | undefined {
  if (typeof value === 'string') return value.replaceAll('\u00a0', ' ').trim() || undefined;
  if (typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '');
  return undefined;
}

/** Removes the property called `role`, capitalised or not, and gives its text. */
function take(properties: Properties, role: keyof typeof SPELLINGS): string | undefined {
  const key = SPELLINGS[role].find((spelling) => properties.has(spelling));
  if (key === undefined) return undefined;
  const text = String(properties.get(key));
  properties.delete(key);
  return text;
}

const SPELLINGS = {
  name: ['name', 'Name', 'NAME'],
  label: ['label', 'Label', 'LABEL'],
  kind: ['kind', 'Kind', 'KIND'],
  type: ['type', 'Type', 'TYPE'],
};

function checkReferences({ nodes, edges }: PropertyGraph): void {
  const ids = new Set<string>();
  nodes.forEach(({ id }, index) => {
    if (ids.size === ids.add(id).size) {
      throw new InputError(`Two nodes have the key ${quote(id)}.`, 'Give each its own.', {
        at: `node ${index + 1}`,
      });
    }
  });
  edges.forEach(({ from, to }, index) => {
    if (ids.has(from) && ids.has(to)) return;
    throw new InputError(
      `No node has the key ${quote(ids.has(from) ? to : from)}.`,
      'Add the node, or remove the edge.',
      {
        at: `edge ${index + 1}`,
      },
    );
  });
}
