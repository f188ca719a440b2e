import { checkLimit, InputError, quote } from '@edgewise/core';
import { Phrases } from './phrases.js';
import type { Properties, PropertyEdge, PropertyGraph, PropertyNode } from './property-graph.js';
import { isDate, nameKey } from './question-words.js';
import { spokenName } from './term-wordings.js';

/** A longer text is still an answer, but no question is expected to quote it. */
const LONGEST_PHRASE = 300;

export interface IndexedNode extends PropertyNode {
  /** The edges that start or end here. */
  links: IndexedEdge[];
}

export interface IndexedEdge {
  from: IndexedNode;
  to: IndexedNode;
  type: string;
  undirected: boolean;
  strength: number;
  properties: Properties;
}

/** What one phrase may refer to. */
export interface Referents {
  nodes: IndexedNode[];
  values: { property: string; value: string; count: number }[];
}

/** The ways in which a graph may change. */
export interface GraphChanges {
  /** Adds a node, or replaces the one with its id and keeps its edges. */
  setNode(node: PropertyNode): void;
  /** Removes a node and its edges, if it is there. */
  removeNode(id: string): void;
  addEdge(edge: PropertyEdge): void;
  /** Removes one edge with these ends and this type, and with these properties if they are given. */
  removeEdge(edge: PropertyEdge): void;
}

/** How often the nodes of one kind have each property, and each edge type in each direction. */
export type Usage = Record<'property' | 'outgoing' | 'incoming', Map<string, number>>;

const NO_PROPERTIES: Properties = new Map();

/** A copy of a graph, indexed by name, value, kind and neighbour. A change costs only what it touches. */
export class GraphIndex implements GraphChanges {
  readonly nodes = new Map<string, IndexedNode>();
  readonly phrases = new Phrases<Referents>();
  /** Each kind's nodes, at full activation, so that the read cell can use them with no copy. */
  readonly kinds = new Map<string, Map<IndexedNode, number>>();
  readonly usage = new Map<string, Usage>();
  /** The last words of names of several words, such as "road", with how many names end so. */
  readonly endings = new Map<string, number>();
  /** Most values repeat, and finding a key costs more than looking one up. */
  private keys?: Map<string, string[]> = new Map();

  constructor({ nodes, edges }: PropertyGraph) {
    for (const node of nodes) {
      if (this.nodes.has(node.id))
        throw new InputError(`Two nodes have the id ${quote(node.id)}.`, 'Rename one.');
      this.setNode(node);
    }
    for (const edge of edges) this.addEdge(edge);
    this.keys = undefined;
  }

  setNode({ id, kind, name, aliases, properties }: PropertyNode): void {
    const fields = { id, kind, name, aliases: aliases?.slice(), properties: new Map(properties) };
    let node = this.nodes.get(id);
    if (node) {
      const moved = node.kind === kind ? [] : new Set(node.links);
      for (const edge of moved) this.countEdge(edge, -1);
      this.countNode(node, -1);
      Object.assign(node, fields);
      for (const edge of moved) this.countEdge(edge, 1);
    } else {
      checkLimit('nodes', this.nodes.size + 1);
      this.nodes.set(id, (node = Object.assign(fields, { links: [] })));
    }
    this.countNode(node, 1);
  }

  removeNode(id: string): void {
    const node = this.nodes.get(id);
    if (!node) return;
    for (const edge of node.links.splice(0)) this.unlink(edge);
    this.countNode(node, -1);
    this.nodes.delete(id);
  }

  addEdge({ from, to, type, undirected = false, strength = 1, properties }: PropertyEdge): void {
    const own = properties?.size ? new Map(properties) : NO_PROPERTIES;
    const edge = { from: this.end(from), to: this.end(to), type, undirected, strength, properties: own };
    edge.from.links.push(edge);
    if (edge.to !== edge.from) edge.to.links.push(edge);
    this.countEdge(edge, 1);
  }

  removeEdge({ from, to, type, strength, properties }: PropertyEdge): void {
    const edge = this.nodes.get(from)?.links.find((link) => {
      const joins = (start: string, end: string): boolean => link.from.id === start && link.to.id === end;
      if (link.type !== type || !(joins(from, to) || (link.undirected && joins(to, from)))) return false;
      if (strength !== undefined && link.strength !== strength) return false;
      if (!properties) return true;
      const same = [...properties].every(([key, value]) => link.properties.get(key) === value);
      return same && properties.size === link.properties.size;
    });
    if (edge) this.unlink(edge);
  }

  private end(id: string): IndexedNode {
    const node = this.nodes.get(id);
    if (!node)
      throw new InputError(`An edge ends at ${quote(id)}, which is no node's id.`, 'Add that node first.');
    return node;
  }

  private unlink(edge: IndexedEdge): void {
    for (const { links } of [edge.from, edge.to]) remove(links, edge);
    this.countEdge(edge, -1);
  }

  private usageOf(kind: string): Usage {
    let usage = this.usage.get(kind);
    if (!usage)
      this.usage.set(kind, (usage = { property: new Map(), outgoing: new Map(), incoming: new Map() }));
    return usage;
  }

  private countEdge({ from, to, type, undirected }: IndexedEdge, change: 1 | -1): void {
    const [start, end] = [this.usageOf(from.kind), this.usageOf(to.kind)];
    count(start.outgoing, type, change);
    count(end.incoming, type, change);
    if (!undirected) return;
    count(start.incoming, type, change);
    count(end.outgoing, type, change);
  }

  private countNode(node: IndexedNode, change: 1 | -1): void {
    if (!this.kinds.has(node.kind)) this.kinds.set(node.kind, new Map());
    if (change > 0) this.kinds.get(node.kind)!.set(node, 1);
    else this.kinds.get(node.kind)!.delete(node);

    const names = new Set([node.name, ...(node.aliases ?? [])].flatMap((label) => keysOf(label)));
    for (const key of names)
      if (key.includes(' ')) count(this.endings, key.slice(key.lastIndexOf(' ') + 1), change);
    // "Victoria Line" is also the line called "Victoria".
    const suffix = ` ${spokenName(node.kind)}`;
    for (const key of Array.from(names)) if (key.endsWith(suffix)) names.add(key.slice(0, -suffix.length));
    for (const key of names) {
      this.edit(key, ({ nodes }) => (change > 0 ? nodes.push(node) : remove(nodes, node)));
    }

    const usage = this.usageOf(node.kind);
    for (const [property, value] of node.properties) {
      count(usage.property, property, change);
      if (typeof value === 'string' && !isDate(value)) this.countValue(property, value, change);
    }
  }

  private countValue(property: string, value: string, change: 1 | -1): void {
    const keys = this.keys?.get(value) ?? keysOf(value);
    this.keys?.set(value, keys);
    for (const key of keys) {
      this.edit(key, ({ values }) => {
        let entry = values.find((other) => other.property === property && other.value === value);
        if (!entry) values.push((entry = { property, value, count: 0 }));
        if ((entry.count += change) === 0) remove(values, entry);
      });
    }
  }

  private edit(key: string, change: (referents: Referents) => unknown): void {
    let referents = this.phrases.get(key);
    if (!referents) this.phrases.set(key, (referents = { nodes: [], values: [] }));
    change(referents);
    if (referents.nodes.length + referents.values.length === 0) this.phrases.delete(key);
  }
}

/** "King's Cross" is also found as "Kings Cross". */
function keysOf(text: string): string[] {
  const key = text.length > LONGEST_PHRASE ? '' : nameKey(text);
  if (key === '') return [];
  return key.includes(" 's") ? [key, key.replaceAll(" 's", 's')] : [key];
}

function count(counts: Map<string, number>, key: string, change: number): void {
  const total = (counts.get(key) ?? 0) + change;
  if (total === 0) counts.delete(key);
  else counts.set(key, total);
}

function remove<T>(items: T[], item: T): void {
  const at = items.indexOf(item);
  if (at >= 0) items.splice(at, 1);
}
