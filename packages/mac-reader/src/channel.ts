import type { IndexedEdge, IndexedNode, PropertyValue } from '@edgewise/graph-encoding';

/** Nodes, edges and property values can all be active. */
export type Item = IndexedNode | IndexedEdge | PropertyValue;

/** The active items, each with an activation in (0, 1]. The rest of the graph is zero, and costs nothing. */
export type Channel = ReadonlyMap<Item, number>;

/** An item counts, and an edge is a way through, from this activation or strength up. */
export const ACTIVE = 0.5;

export type Direction = 'outgoing' | 'incoming' | 'either';

/** The edges that a hop lets messages through. With no type, all of them. */
export interface Passage {
  type?: string;
  direction: Direction;
}

export function isNode(item: Item): item is IndexedNode {
  return typeof item === 'object' && 'links' in item;
}

export function valueOf(item: Item, property: string): PropertyValue | undefined {
  return typeof item === 'object' ? item.properties.get(property) : undefined;
}

/** Where an edge leads from a node, if the passage is open that way. */
export function across(
  edge: IndexedEdge,
  node: IndexedNode,
  { type, direction }: Passage,
): IndexedNode | undefined {
  if (type !== undefined && edge.type !== type) return undefined;
  if (edge.from === node && (direction !== 'incoming' || edge.undirected)) return edge.to;
  if (edge.to === node && (direction !== 'outgoing' || edge.undirected)) return edge.from;
  return undefined;
}

/** Maximum pooling of one message. */
export function raise(channel: Map<Item, number>, item: Item, activation: number): void {
  if (activation > (channel.get(item) ?? 0)) channel.set(item, activation);
}

/** One round of message passing: each active node sends its activation, scaled by the edge's strength. */
export function passMessages(channel: Channel, passage: Passage): Channel {
  const next = new Map<Item, number>();
  for (const [node, activation] of channel) {
    if (!isNode(node)) continue;
    for (const edge of node.links) {
      const target = across(edge, node, passage);
      if (target) raise(next, target, activation * edge.strength);
    }
  }
  return next;
}

export function filtered(channel: Channel, keeps: (item: Item) => boolean): Channel {
  const kept = new Map<Item, number>();
  for (const [item, activation] of channel) if (keeps(item)) kept.set(item, activation);
  return kept;
}

export function channelOf(items: Iterable<Item>, activation: number = 1): Channel {
  const channel = new Map<Item, number>();
  for (const item of items) channel.set(item, activation);
  return channel;
}

export function activeItems(channel: Channel): Item[] {
  const items: Item[] = [];
  for (const [item, activation] of channel) if (activation >= ACTIVE) items.push(item);
  return items;
}

/** The nodes among some items, and the ends of the edges. */
export function nodesOf(items: Iterable<Item>): IndexedNode[] {
  const nodes: IndexedNode[] = [];
  for (const item of items) {
    if (isNode(item)) nodes.push(item);
    else if (typeof item === 'object') nodes.push(item.from, item.to);
  }
  return nodes;
}

export function labelOf(item: Item): PropertyValue {
  if (typeof item !== 'object') return item;
  return isNode(item) ? item.name : `${item.from.name} ${item.type} ${item.to.name}`;
}

/** The items with the highest score, ties included. NaN never wins. */
export function best(channel: Channel, score: (item: Item) => number): Channel {
  let top = -Infinity;
  const winners = new Map<Item, number>();
  for (const [item, activation] of channel) {
    const value = score(item);
    if (value > top) winners.clear();
    if (value >= top) winners.set(item, activation);
    if (value > top) top = value;
  }
  return winners;
}
