import { quote } from '@edgewise/core';
import {
  OPERATIONS,
  type GraphIndex,
  type IndexedNode,
  type LinkedToken,
  type OperationSignature,
  type PropertyValue,
  type Term,
} from '@edgewise/graph-encoding';
import {
  ACTIVE,
  across,
  activeItems,
  best,
  channelOf,
  filtered,
  isNode,
  labelOf,
  nodesOf,
  passMessages,
  raise,
  valueOf,
  type Channel,
  type Direction,
  type Item,
  type Passage,
} from './channel.js';
import type { Hop } from './hop-plan.js';
import { comparer, kindSuits, magnitude, matcher, namedNode } from './mention-values.js';
import {
  atDistance,
  commonest,
  countRoutes,
  cycleThrough,
  nearest,
  shortestPath,
} from './path-primitives.js';
import { Refusal } from './reply.js';
import { typedValue } from './typed-values.js';

export function unfamiliar(): Refusal {
  return new Refusal('unfamiliar-question', 'This is unlike the questions that the model was taught.');
}

/**
 * Carries out the control cell's hops on a stack of sparse channels. It has no weights and never sees the
 * question's wording, so what was learned on small graphs is exact on large ones.
 */
export class ReadCell {
  readonly channels: Channel[] = [];
  /** The nodes that the question names. */
  readonly mentioned: IndexedNode[] = [];
  /** The nodes behind a value or a number. */
  support: IndexedNode[] = [];
  private closed?: (node: IndexedNode) => boolean;
  private readonly matched = new Set<Term>();

  constructor(
    private readonly graph: GraphIndex,
    private readonly hops: Hop[],
  ) {}

  /** Returns the channel that the hop leaves on top. */
  apply(hop: Hop): Channel {
    const signature: OperationSignature = OPERATIONS[hop.operation];
    if (signature.term === 'property' && !hop.term) throw unfamiliar();
    const channel = this.run(hop as Required<Hop>);
    this.channels.push(channel);
    return channel;
  }

  /** An operation that needs no term or mention never reads it, and one whose term is optional uses `name`. */
  private run(hop: Required<Hop>): Channel {
    const { operation, term, mention } = hop;
    const name = (hop as Hop).term?.name;
    const passage = (direction: Direction): Passage => ({ type: name, direction });
    const bounded = (keeps: (side: number) => boolean): Channel => {
      const side = comparer(term, mention);
      return this.filter(hop, (value) => keeps(side(value)));
    };
    switch (operation) {
      case 'stop':
        return this.pop();
      case 'seed':
        return this.seed(hop);
      case 'lookUp':
        return channelOf(mention.nodes.filter(({ kind }) => kind === (name ?? kind)));
      case 'every':
        return name === undefined
          ? channelOf(this.graph.nodes.values())
          : (this.graph.kinds.get(name) ?? new Map());
      case 'ofKind':
        return filtered(this.pop(), (item) => isNode(item) && item.kind === (name ?? item.kind));
      case 'follow':
        return passMessages(this.pop(hop), passage('outgoing'));
      case 'followBack':
        return passMessages(this.pop(hop), passage('incoming'));
      case 'neighbours':
        return passMessages(this.pop(hop), passage('either'));
      case 'commonest':
        return commonest(this.pop(hop), passage('outgoing'));
      case 'intersect':
        return this.combine((other) => other);
      case 'without':
        return this.combine((other) => 1 - other);
      case 'keep':
        return this.filter(hop, this.match(term, mention));
      case 'drop': {
        const matches = matcher(this.graph, term, mention);
        return this.filter(hop, (value) => !matches(value));
      }
      case 'flagged':
        return this.filter(hop, (value) => value === true);
      case 'unflagged':
        return this.filter(hop, (value) => value !== true);
      case 'under':
        return bounded((side) => side < 0);
      case 'over':
        return bounded((side) => side > 0);
      case 'atMost':
        return bounded((side) => side <= 0);
      case 'atLeast':
        return bounded((side) => side >= 0);
      case 'highest':
      case 'lowest': {
        const sign = operation === 'highest' ? 1 : -1;
        const channel = this.pop(hop);
        return best(channel, (item) =>
          channel.get(item)! < ACTIVE ? NaN : sign * magnitude(typedValue(item, term)),
        );
      }
      case 'read':
        return this.values(this.only(this.pop()), term);
      case 'values':
        return this.values(this.pop(), term);
      case 'total':
      case 'average':
        return this.sum(this.pop(hop), term, operation === 'average');
      case 'edgesFrom':
      case 'edgesBetween': {
        const [start, end] = this.ends();
        const way = passage(operation === 'edgesFrom' ? 'outgoing' : 'either');
        const edges = start.links.filter((edge) => across(edge, start, way) === end);
        return new Map(edges.map((edge) => [edge, edge.strength]));
      }
      case 'within':
      case 'apart': {
        const most = mention.literal;
        if (typeof most !== 'number' || most < 0 || !Number.isInteger(most)) throw unfamiliar();
        return channelOf(
          atDistance(this.popNode(hop), passage('either'), operation === 'apart' ? most : 1, most),
        );
      }
      case 'twoApart':
        return channelOf(atDistance(this.popNode(hop), passage('either'), 2, 2));
      case 'nearest': {
        const wanted = this.pop();
        return channelOf(
          nearest(this.popNode(hop), passage('either'), (node) => (wanted.get(node) ?? 0) >= ACTIVE),
        );
      }
      case 'avoid': {
        const [matches, before] = [matcher(this.graph, term, mention), this.closed];
        this.closed = (node) => matches(node.properties.get(term.name)) || before?.(node) === true;
        return this.pop(hop);
      }
      case 'pathFrom':
        return this.path(passage('outgoing'));
      case 'pathBetween':
        return this.path(passage('either'));
      case 'inner':
        return new Map([...this.pop()].slice(1, -1));
      case 'steps':
        this.support = nodesOf(this.pop().keys());
        return channelOf([this.support.length - 1]);
      case 'cycle':
        return channelOf(cycleThrough(this.popNode(hop), name));
      case 'routes': {
        const { count, passed } = countRoutes(...this.ends(), name);
        this.support = [...passed];
        return channelOf([count]);
      }
    }
  }

  /** Given a hop, it refuses if no node of the channel's kinds has what the hop reads: that is not the same as none. */
  private pop(hop?: Hop): Channel {
    const channel = this.channels.pop();
    if (!channel) throw unfamiliar();
    if (!hop?.term || channel.size === 0) return channel;
    const kinds = new Set<string>();
    for (const item of channel.keys()) {
      if (!isNode(item)) throw unfamiliar();
      if (kinds.has(item.kind)) continue;
      if (kindSuits(this.graph, item.kind, hop.operation, hop.term)) return channel;
      kinds.add(item.kind);
    }
    const what =
      hop.term.role === 'edge' ? `such an edge of type ${quote(hop.term.name)}` : quote(hop.term.name);
    throw new Refusal('missing-property', `No ${[...kinds].join(' or ')} in this graph has ${what}.`);
  }

  private only(channel: Channel): Channel {
    const items = activeItems(channel);
    if (items.length === 1) return filtered(channel, (item) => item === items[0]);
    if (items.length === 0) throw new Refusal('no-match', 'Nothing in the graph fits that description.');
    const listed = items.slice(0, 10).map((item) => String(labelOf(item)));
    throw new Refusal(
      'ambiguous-name',
      `That description fits ${items.length} nodes: ${listed.join(', ')}.`,
      listed,
    );
  }

  private popNode(hop?: Hop): IndexedNode {
    const [node] = this.only(this.pop(hop)).keys();
    if (!isNode(node)) throw unfamiliar();
    return node;
  }

  private ends(): [IndexedNode, IndexedNode] {
    const end = this.popNode();
    return [this.popNode(), end];
  }

  private seed(hop: Required<Hop>): Channel {
    const later = this.hops.slice(this.hops.indexOf(hop) + 1);
    const next = later.find(({ operation }) => operation !== 'seed');
    const suits = (kind: string): boolean =>
      !next?.term || kindSuits(this.graph, kind, next.operation, next.term);
    const node = namedNode(this.graph, hop.mention, (hop as Hop).term?.name, suits);
    this.mentioned.push(node);
    return channelOf([node]);
  }

  /** Scales the lower channel by a function of the upper one. */
  private combine(scale: (other: number) => number): Channel {
    const [upper, lower] = [this.pop(), this.pop()];
    const combined = new Map<Item, number>();
    for (const [item, activation] of lower) raise(combined, item, activation * scale(upper.get(item) ?? 0));
    return combined;
  }

  private match(term: Term, mention: LinkedToken): (value?: PropertyValue) => boolean {
    // "Small and large stations" means either, and taking it as both would always find none.
    if (this.matched.has(term))
      throw new Refusal('partly-understood', `Ask about one ${term.name} at a time.`);
    this.matched.add(term);
    return matcher(this.graph, term, mention);
  }

  /** A node that lacks the property passes a negated filter, unless its whole kind lacks it. */
  private filter(hop: Required<Hop>, keeps: (value?: PropertyValue) => boolean): Channel {
    const suits = (item: Item): boolean =>
      isNode(item) && kindSuits(this.graph, item.kind, hop.operation, hop.term);
    const isMatch = hop.operation === 'keep' || hop.operation === 'drop';
    return filtered(this.pop(hop), (item) => {
      const value = isMatch ? valueOf(item, hop.term.name) : typedValue(item, hop.term);
      return keeps(value) && (value !== undefined || suits(item));
    });
  }

  private values(channel: Channel, { name }: Term): Channel {
    if (channel.size === 0) throw new Refusal('no-match', 'Nothing in the graph fits that description.');
    const values = new Map<Item, number>();
    for (const [item, activation] of channel) {
      const value = valueOf(item, name);
      if (value !== undefined) raise(values, value, activation);
    }
    if (values.size === 0) {
      const [first] = channel.keys();
      throw new Refusal('missing-property', `${quote(String(labelOf(first)))} has no ${quote(name)}.`);
    }
    this.support = [...new Set(nodesOf(activeItems(channel)))];
    return values;
  }

  private sum(channel: Channel, term: Term, isAverage: boolean): Channel {
    this.support = nodesOf(activeItems(channel)).filter((node) => typeof typedValue(node, term) === 'number');
    if (this.support.length === 0)
      throw new Refusal('no-match', `No such node has a number for ${quote(term.name)}.`);
    const total = this.support.reduce((sum, node) => sum + (typedValue(node, term) as number), 0);
    // Fifteen digits hide the rounding of binary fractions: 0.1 and 0.2 make 0.3.
    const result = isAverage ? total / this.support.length : total;
    return channelOf([Number.isInteger(result) ? result : Number(result.toPrecision(15))]);
  }

  /** A path is as sure as its weakest step. */
  private path(passage: Passage): Channel {
    const [start, end] = this.ends();
    const path = shortestPath(start, end, passage, this.closed);
    if (!path)
      throw new Refusal('no-match', `No such path leads from ${quote(start.name)} to ${quote(end.name)}.`);
    let weakest = 1;
    for (let step = 1; step < path.length; step++) {
      weakest = Math.min(weakest, passMessages(channelOf([path[step - 1]]), passage).get(path[step])!);
    }
    return channelOf(path, weakest);
  }
}
