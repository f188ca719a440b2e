// The read cell's unbounded steps: message passing repeated until something is reached or nothing changes.
import type { IndexedNode } from '@edgewise/graph-encoding';
import {
  ACTIVE,
  across,
  activeItems,
  best,
  channelOf,
  nodesOf,
  type Channel,
  type Item,
  type Passage,
} from './channel.js';
import { Refusal } from './reply.js';

/** Counting routes takes exponential time, so it is refused after looking at this many nodes. */
const ROUTE_VISITS = 300_000;

/** Each node that a search has reached, and the node before it. */
type Reached = Map<IndexedNode, IndexedNode | undefined>;

const OPPOSITE = { outgoing: 'incoming', incoming: 'outgoing', either: 'either' } as const;

type Test = (node: IndexedNode) => boolean;

/** Yields the nodes at distance 0, 1, 2... A `closed` node can be reached, but not crossed. */
export function* rings(
  start: IndexedNode,
  passage: Passage,
  reached: Reached = new Map(),
  closed?: Test,
): Generator<IndexedNode[]> {
  reached.set(start, undefined);
  for (let ring = [start]; ring.length > 0;) {
    yield ring;
    const next: IndexedNode[] = [];
    for (const node of ring) {
      if (node !== start && closed?.(node)) continue;
      for (const edge of node.links) {
        const target = edge.strength >= ACTIVE ? across(edge, node, passage) : undefined;
        if (!target || reached.has(target)) continue;
        reached.set(target, node);
        next.push(target);
      }
    }
    ring = next;
  }
}

/** The nodes from `least` to `most` steps away. */
export function atDistance(start: IndexedNode, passage: Passage, least: number, most: number): IndexedNode[] {
  const found: IndexedNode[][] = [];
  for (const ring of rings(start, passage)) if (found.push(ring) > most) break;
  return found.slice(least).flat();
}

export function nearest(start: IndexedNode, passage: Passage, isWanted: Test): IndexedNode[] {
  for (const ring of rings(start, passage)) if (ring.some(isWanted)) return ring.filter(isWanted);
  return [];
}

/** One shortest path, with both of its ends. It searches from both, which on a large graph visits far fewer nodes. */
export function shortestPath(
  start: IndexedNode,
  end: IndexedNode,
  passage: Passage,
  closed?: Test,
): IndexedNode[] | undefined {
  const back: Passage = { ...passage, direction: OPPOSITE[passage.direction] };
  const [ahead, behind] = [start, end].map((origin, side) => {
    const reached: Reached = new Map();
    const search = rings(origin, side === 0 ? passage : back, reached, closed);
    return { reached, search, ring: search.next().value as IndexedNode[] | undefined };
  });
  const isMeeting = (node: IndexedNode): boolean =>
    ahead.reached.has(node) &&
    behind.reached.has(node) &&
    (node === start || node === end || !closed?.(node));
  for (let side = ahead; side.ring;) {
    const meeting = side.ring.find(isMeeting);
    if (meeting)
      return [...trace(ahead.reached, meeting).reverse(), ...trace(behind.reached, meeting).slice(1)];
    side = ahead.ring!.length <= behind.ring!.length ? ahead : behind;
    side.ring = side.search.next().value as IndexedNode[] | undefined;
  }
  return undefined;
}

/** The nodes of one cycle through a node, ignoring direction. Parallel edges count as one, so they are no cycle. */
export function cycleThrough(start: IndexedNode, type?: string): IndexedNode[] {
  const passage: Passage = { type, direction: 'either' };
  const reached: Reached = new Map();
  // A cycle closes where the searches that left by two different neighbours touch.
  const branch = new Map<IndexedNode, IndexedNode>();
  for (const ring of rings(start, passage, reached)) {
    for (const node of ring) {
      if (node === start) continue;
      branch.set(node, branch.get(reached.get(node)!) ?? node);
      const other = stepsFrom(node, passage).find(
        (next) => branch.has(next) && branch.get(next) !== branch.get(node),
      );
      if (other) return [...trace(reached, node).reverse(), ...trace(reached, other).slice(0, -1)];
    }
  }
  return [];
}

/** How many paths repeat no node, and the nodes that they pass. */
export function countRoutes(
  start: IndexedNode,
  end: IndexedNode,
  type?: string,
): { count: number; passed: Set<IndexedNode> } {
  const passage: Passage = { type, direction: 'either' };
  const [path, passed] = [new Set<IndexedNode>(), new Set<IndexedNode>()];
  const stack: { node: IndexedNode; ways: IndexedNode[] }[] = [];
  let [count, visits] = [0, 0];
  const enter = (node: IndexedNode): void => {
    path.add(node);
    let ways = stepsFrom(node, passage).filter((next) => !path.has(next));
    // At a fork, only the ways from which the end can still be reached are tried.
    if (ways.length > 1) {
      const open: Reached = new Map();
      const search = rings(end, passage, open, (other) => path.has(other));
      while (!ways.every((next) => open.has(next)) && !search.next().done);
      visits += open.size;
      ways = ways.filter((next) => open.has(next));
    }
    if (++visits > ROUTE_VISITS) throw new Refusal('too-costly', 'There are too many routes to count.');
    stack.push({ node, ways });
  };
  if (start !== end) enter(start);
  while (stack.length > 0) {
    const next = stack.at(-1)!.ways.pop();
    if (!next) path.delete(stack.pop()!.node);
    else if (next !== end) enter(next);
    else {
      count++;
      for (const node of path) passed.add(node);
      passed.add(end);
    }
  }
  return { count, passed };
}

/** The one hop whose messages are summed: it finds the node that the most active nodes lead to. */
export function commonest(channel: Channel, passage: Passage): Channel {
  const votes = new Map<Item, number>();
  for (const node of nodesOf(activeItems(channel))) {
    for (const target of stepsFrom(node, passage)) votes.set(target, (votes.get(target) ?? 0) + 1);
  }
  return best(channelOf(votes.keys()), (item) => votes.get(item)!);
}

/** A node's distinct neighbours. */
function stepsFrom(node: IndexedNode, passage: Passage): IndexedNode[] {
  const targets = new Set<IndexedNode>();
  for (const edge of node.links) {
    const target = across(edge, node, passage);
    if (target && edge.strength >= ACTIVE) targets.add(target);
  }
  return [...targets];
}

/** The way back from a node to where the search began. */
function trace(reached: Reached, end: IndexedNode): IndexedNode[] {
  const path: IndexedNode[] = [];
  for (let node: IndexedNode | undefined = end; node; node = reached.get(node)) path.push(node);
  return path;
}
