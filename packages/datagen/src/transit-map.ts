import { TRANSIT, type PropertyGraph, type PropertyNode, type PropertyValue } from '@edgewise/graph-encoding';

/** A transit network indexed for searching. Stations and lines are positions in `nodes`. */
export class TransitMap {
  readonly nodes: PropertyNode[];
  readonly stations: number[] = [];
  readonly lines: number[] = [];
  readonly indexOf = new Map<string, number>();
  /** Per station. Two lines over one track make one neighbour. */
  readonly neighbours: number[][];
  /** A station's lines, or a line's stations. */
  readonly served: number[][];

  constructor({ nodes, edges }: PropertyGraph) {
    this.nodes = nodes;
    this.neighbours = nodes.map(() => []);
    this.served = nodes.map(() => []);
    nodes.forEach(({ id, kind }, index) => {
      this.indexOf.set(id, index);
      if (kind === TRANSIT.station) this.stations.push(index);
      if (kind === TRANSIT.line) this.lines.push(index);
    });
    for (const edge of edges) {
      if (edge.type !== TRANSIT.adjacent && edge.type !== TRANSIT.on) continue;
      const lists = edge.type === TRANSIT.on ? this.served : this.neighbours;
      const from = this.indexOf.get(edge.from)!;
      const to = this.indexOf.get(edge.to)!;
      if (from === to || lists[from].includes(to)) continue;
      lists[from].push(to);
      lists[to].push(from);
    }
  }

  value(node: number, property: string): PropertyValue | undefined {
    return this.nodes[node].properties.get(property);
  }

  /** Stops from `start` to each station, or -1. A path may end at a `closed` station, but not cross one. */
  distances(start: number, closed?: (station: number) => boolean): Int32Array {
    const distances = new Int32Array(this.nodes.length).fill(-1);
    const queue = [start];
    distances[start] = 0;
    for (const station of queue) {
      if (station !== start && closed?.(station)) continue;
      for (const next of this.neighbours[station]) {
        if (distances[next] >= 0) continue;
        distances[next] = distances[station] + 1;
        queue.push(next);
      }
    }
    return distances;
  }

  /** The stations strictly between the ends of one shortest path. */
  between(from: number, to: number, closed?: (station: number) => boolean): number[] | undefined {
    const distances = this.distances(to, closed);
    if (distances[from] < 1) return undefined;
    const path: number[] = [];
    for (let at = from; distances[at] > 1;) {
      const closer = distances[at] - 1;
      at = this.neighbours[at].find((next) => distances[next] === closer && !closed?.(next))!;
      path.push(at);
    }
    return path;
  }

  /** The stations of one cycle through `station`; none if there is no such cycle. */
  cycleThrough(station: number): number[] {
    const around = this.neighbours[station];
    const closed = (other: number): boolean => other === station;
    for (const first of around.slice(1)) {
      const distances = this.distances(first, closed);
      const last = around.find((other) => distances[other] > 0);
      if (last !== undefined) return [station, first, ...this.between(first, last, closed)!, last];
    }
    return [];
  }

  /**
   * How many paths repeat no station, and the stations inside them. Each independent loop can double
   * the count, so it is undefined where those stations form more than `mostLoops`.
   */
  routes(from: number, to: number, mostLoops: number): { count: number; inside: number[] } | undefined {
    const inside = this.onSomeRoute(from, to);
    const open = new Set([from, to, ...inside]);
    let ends = 0;
    for (const station of open) for (const next of this.neighbours[station]) if (open.has(next)) ends++;
    if (ends / 2 - open.size + 1 > mostLoops) return undefined;

    const countFrom = (station: number): number => {
      if (station === to) return 1;
      let count = 0;
      open.delete(station);
      for (const next of this.neighbours[station]) if (open.has(next)) count += countFrom(next);
      open.add(station);
      return count;
    };
    return { count: countFrom(from), inside };
  }

  /** Tarjan's biconnected component of an imagined edge between the two ends, without those ends. */
  private onSomeRoute(from: number, to: number): number[] {
    const depths = new Int32Array(this.nodes.length);
    const kept: number[] = [];
    const shallowestReach = (station: number, depth: number): number => {
      let reach = (depths[station] = depth);
      kept.push(station);
      for (const next of this.neighbours[station]) {
        const before = kept.length;
        const found = depths[next] || shallowestReach(next, depth + 1);
        // A branch that reaches no higher than this station can only be left through it.
        if (found >= depth) kept.length = before;
        reach = Math.min(reach, found);
      }
      return reach;
    };
    depths[from] = 1;
    shallowestReach(to, 2);
    return kept.slice(1);
  }
}
