// Rows and tapes, read off predicted graphs. Ids there are arbitrary and the graph may be wrong, so these go by
// kinds and edges alone, and say what they cannot settle.
import type { Graph } from '@edgewise/graph-encoding';
import type { Tape } from './turing-machine.js';

/** The cells from left to right, with `?` for one that has no single value or is not properly in the row. */
export function readRow(graph: Graph): string {
  const kinds = kindsOf(graph);
  const values = targetsOf(graph, 'value');
  return chainOf(graph, 'next_r')
    .map(({ id, sound }) => {
      const kind = kinds.get(only(values.get(id)));
      return sound && (kind === '0' || kind === '1') ? kind : '?';
    })
    .join('');
}

export function readTapes(graphs: Iterable<Graph>): Tape[] {
  return Array.from(graphs, tapeReader());
}

/** Reads a run's graphs, in order. A cell is followed from one to the next by its id, which lines the tapes up. */
export function tapeReader(): (graph: Graph) => Tape {
  let origin: string | undefined;
  return (graph) => {
    const kinds = kindsOf(graph);
    const numberOf = (prefix: string, targets: string[] | undefined): number | null => {
      const kind = kinds.get(only(targets));
      return kind?.startsWith(prefix) ? Number(kind.slice(prefix.length)) : null;
    };
    const chain = chainOf(graph, 'left').reverse();
    const indexOf = (cell: string | undefined): number => chain.findIndex(({ id }) => id === cell);
    origin ??= chain[0]?.id;
    const values = targetsOf(graph, 'value');
    const head = only(graph.nodes.filter(({ kind }) => kind === 'head'))?.id ?? '';
    const position = indexOf(only(targetsOf(graph, 'cell').get(head)));
    return {
      cells: chain.map(({ id, sound }) => (sound ? numberOf('symbol_', values.get(id)) : null)),
      head: position < 0 ? null : position,
      state: numberOf('state_', targetsOf(graph, 'state').get(head)),
      offset: 0 - Math.max(0, indexOf(origin)),
    };
  };
}

function only<T>(items: T[] | undefined): T | undefined {
  return items?.length === 1 ? items[0] : undefined;
}

function kindsOf({ nodes }: Graph): Map<string | undefined, string> {
  return new Map(nodes.map(({ id, kind }) => [id, kind]));
}

function targetsOf({ edges }: Graph, type: string): Map<string, string[]> {
  const targets = new Map<string, string[]>();
  for (const edge of edges) {
    if (edge.type !== type) continue;
    if (!targets.has(edge.from)) targets.set(edge.from, []);
    targets.get(edge.from)!.push(edge.to);
  }
  return targets;
}

/** Every cell once: the longest chain along edges of a type, then the strays. A stray or a fork is not sound. */
function chainOf(graph: Graph, type: string): { id: string; sound: boolean }[] {
  const cells = graph.nodes.filter(({ kind }) => /^cell(_|$)/.test(kind)).map(({ id }) => id);
  const next = targetsOf(graph, type);
  const followers = new Set([...next.values()].flat());
  const unvisited = new Set(cells);
  const chains: string[][] = [];
  // Cells that follow none come first. What is left after them is in a loop or past a fork.
  for (const start of [...cells.filter((id) => !followers.has(id)), ...cells]) {
    const chain: string[] = [];
    for (let id: string | undefined = start; id !== undefined && unvisited.delete(id); id = next.get(id)?.[0])
      chain.push(id);
    if (chain.length > 0) chains.push(chain);
  }
  const [main = [], ...strays] = chains.sort((one, other) => other.length - one.length);
  return [
    ...main.map((id, index) => ({
      id,
      sound: (next.get(id)?.length ?? 0) === (index < main.length - 1 ? 1 : 0),
    })),
    ...strays.flat().map((id) => ({ id, sound: false })),
  ];
}
