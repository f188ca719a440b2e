import { InputError, type Random } from '@edgewise/core';
import {
  isDate,
  nameKey,
  spokenName,
  termWordings,
  type PropertyEdge,
  type PropertyGraph,
  type PropertyNode,
  type PropertyType,
  type PropertyValue,
  type Term,
  type TermRole,
  type TermWordings,
} from '@edgewise/graph-encoding';

/** The nodes of one kind that have one property. */
export interface Column {
  kind: string;
  property: string;
  type: PropertyType;
  nodes: PropertyNode[];
  /** Filled in when first needed. */
  values?: Set<PropertyValue>;
}

export interface Link {
  edge: PropertyEdge;
  from: PropertyNode;
  to: PropertyNode;
}

/** The edges of one type from one kind to another. */
export interface Relation {
  type: string;
  links: Link[];
  hasProperties: boolean;
}

export type Way = 'forward' | 'back' | 'either';

/** A graph's schema, found by looking at it, with the plain lookups that give a question's true answer. */
export class GraphSurvey {
  readonly kinds = new Map<string, PropertyNode[]>();
  readonly columns: Column[];
  readonly relations: Relation[];
  readonly terms: Term[];
  private readonly wordings = new Map<string, TermWordings>();
  private readonly linksAt = new Map<PropertyNode, Link[]>();
  private readonly functional = new Map<string, boolean>();
  private namesakes?: Map<string, number>;

  constructor(readonly graph: PropertyGraph) {
    if (graph.nodes.length === 0)
      throw new InputError('The graph has no nodes.', 'There is nothing to ask about.');
    const byId = new Map(graph.nodes.map((node) => [node.id, node]));
    const carriers = new Map<string, PropertyNode[]>();
    const values = new Map<string, PropertyValue[]>();
    for (const node of graph.nodes) {
      append(this.kinds, node.kind, node);
      for (const [property, value] of node.properties) {
        append(carriers, `${node.kind}\0${property}`, node);
        append(values, property, value);
      }
    }
    const grouped = new Map<string, Link[]>();
    for (const edge of graph.edges) {
      const link = { edge, from: byId.get(edge.from)!, to: byId.get(edge.to)! };
      if (!link.from || !link.to) throw new InputError('An edge ends at a node that is not in the graph.');
      // A reader counts an edge from half strength up.
      if ((edge.strength ?? 1) < 0.5) continue;
      append(grouped, `${edge.type}\0${link.from.kind}\0${link.to.kind}`, link);
      for (const end of new Set([link.from, link.to])) append(this.linksAt, end, link);
      for (const [property, value] of edge.properties ?? []) append(values, property, value);
    }

    const types = new Map([...values].map(([property, all]) => [property, commonestType(all)]));
    this.columns = [...carriers].map(([key, nodes]) => {
      const [kind, property] = [nodes[0].kind, key.slice(nodes[0].kind.length + 1)];
      return { kind, property, type: types.get(property)!, nodes };
    });
    this.relations = [...grouped.values()].map((links) => ({
      type: links[0].edge.type,
      links,
      hasProperties: links.some(({ edge }) => edge.properties?.size),
    }));
    const terms = (role: TermRole, names: Iterable<string>): Term[] =>
      [...new Set(names)].map((name) => ({
        role,
        name,
        type: role === 'property' ? types.get(name) : undefined,
      }));
    this.terms = [
      ...terms('kind', this.kinds.keys()),
      ...terms(
        'edge',
        this.relations.map(({ type }) => type),
      ),
      ...terms('property', types.keys()),
    ];
    for (const term of this.terms) this.addSynonyms(term, []);
  }

  addSynonyms(term: Term, synonyms: string[]): void {
    if (synonyms.length > 0) term.synonyms = [...(term.synonyms ?? []), ...synonyms];
    this.wordings.set(`${term.role} ${term.name}`, termWordings(term));
  }

  /** One of the ways to say a term. With no `random`, the plainest. */
  spell(role: TermRole, name: string, part: keyof TermWordings, random?: Random): string {
    const phrases = this.wordings.get(`${role} ${name}`)![part];
    return random
      ? random.pick(phrases)
      : part === 'plain'
        ? spokenName(name).replace(/^has /, '')
        : phrases[0];
  }

  links(node: PropertyNode, way: Way, type?: string): { link: Link; other: PropertyNode }[] {
    return (this.linksAt.get(node) ?? []).flatMap((link) => {
      const other = otherEnd(link, node, way, type);
      return other ? { link, other } : [];
    });
  }

  /** A random neighbour, if a few tries find one. A hub is never scanned. */
  stepFrom(node: PropertyNode, way: Way, type: string, random: Random): PropertyNode | undefined {
    let other: PropertyNode | undefined;
    for (let tries = 0; !other && tries < 8; tries++)
      other = otherEnd(random.pick(this.linksAt.get(node)!), node, way, type);
    return other;
  }

  /** Between two nodes that are known to be joined. */
  shortestPath(
    from: PropertyNode,
    to: PropertyNode,
    way: Way,
    type?: string,
  ): { path: PropertyNode[]; isOnly: boolean } {
    const best = new Map([[from, { path: [from], isOnly: true }]]);
    for (const [node, found] of best) {
      if (node === to) break;
      for (const next of this.neighbours(node, way, type)) {
        const known = best.get(next);
        if (!known) best.set(next, { path: [...found.path, next], isOnly: found.isOnly });
        else if (known.path.length > found.path.length) known.isOnly = false;
      }
    }
    return best.get(to)!;
  }

  neighbours(node: PropertyNode, way: Way, type?: string): PropertyNode[] {
    return [...new Set(this.links(node, way, type).map(({ other }) => other))];
  }

  /** Whether no node has two neighbours this way, as with "manager". */
  isFunctional(way: Way, type: string): boolean {
    const key = `${way} ${type}`;
    if (!this.functional.has(key)) {
      this.functional.set(
        key,
        this.graph.nodes.every((node) => this.neighbours(node, way, type).length < 2),
      );
    }
    return this.functional.get(key)!;
  }

  /** How many of a kind's properties take this value somewhere. */
  propertiesWith(kind: string, value: PropertyValue): number {
    return this.columns.filter((column) => {
      if (column.kind !== kind || column.type !== 'text') return false;
      column.values ??= new Set(column.nodes.map(({ properties }) => properties.get(column.property)!));
      return column.values.has(value);
    }).length;
  }

  hasOwnName(node: PropertyNode): boolean {
    if (!this.namesakes) {
      this.namesakes = new Map();
      for (const { name, aliases = [] } of this.graph.nodes) {
        for (const key of new Set([name, ...aliases].map(nameKey)))
          this.namesakes.set(key, (this.namesakes.get(key) ?? 0) + 1);
      }
    }
    return nameKey(node.name) !== '' && this.namesakes.get(nameKey(node.name)) === 1;
  }
}

function otherEnd(
  { edge, from, to }: Link,
  node: PropertyNode,
  way: Way,
  type = edge.type,
): PropertyNode | undefined {
  const isOpen = way === 'either' || edge.undirected || (way === 'forward' ? from : to) === node;
  if (!isOpen || edge.type !== type) return undefined;
  return from === node ? to : from;
}

export function typeOf(value: PropertyValue): PropertyType {
  return isDate(value) ? 'date' : typeof value === 'string' ? 'text' : (typeof value as 'number' | 'boolean');
}

function commonestType(values: PropertyValue[]): PropertyType {
  const counts = { text: 0, number: 0, date: 0, boolean: 0 };
  for (const value of values) counts[typeOf(value)]++;
  return (Object.keys(counts) as PropertyType[]).reduce((best, type) =>
    counts[type] > counts[best] ? type : best,
  );
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
