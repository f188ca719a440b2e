import { EditableGraph, type Graph, type GraphEdge, type GraphNode } from '@edgewise/graph-encoding';
import { concatRows, constant, gather, type Tensor } from '@edgewise/nn';
import type { Fractions } from './graph-batch.js';
import type { Network } from './network.js';
import { listedNode, NodeList } from './node-list.js';
import { range } from './scene.js';
import { asModelled } from './schema.js';

/** A tensor while gradients must flow through it, and plain numbers otherwise. */
export type Table = Tensor | Float32Array;
export type Tables = Partial<Record<'state' | keyof Fractions, Table>>;

/** A graph that the model has made for itself. It never changes: a step makes a new one. */
export interface LiveGraph {
  nodes: NodeList;
  /** Flat triples: from, to, type. */
  edges: readonly number[];
  /** A fractional graph's strengths. In a rounded one they are the confidence of the last decision. */
  strengths: number[];
  edgeStrengths: number[];
  /** Numbers the next unnamed node, so that no id is used twice. */
  serial: number;
  /** Recurrent states and fractions. The graphs of a batch share tables, and each knows its rows. */
  carried?: { tables: Tables; nodeRows: number[]; edgeRows: number[] };
}

/** By node id, what a graph alone does not say. */
export interface NodeMemory {
  state?: number[];
  annotation?: number[];
}

/** Without its nodes and edges that are weaker than a half. */
export function rounded({ nodes, edges }: Graph): Graph {
  const isStrong = ({ strength = 1 }: GraphNode | GraphEdge): boolean => strength >= 0.5;
  const ids = new Set(nodes.filter(isStrong).map(({ id }) => id));
  return {
    nodes: nodes.filter(isStrong),
    edges: edges.filter((edge) => isStrong(edge) && ids.has(edge.from) && ids.has(edge.to)),
  };
}

export function liveGraphOf(
  { config, schema, vocabulary }: Network,
  given: Graph | undefined,
  fractional: boolean,
  memory: Map<string, NodeMemory> = new Map(),
): LiveGraph {
  const checked = new EditableGraph(given).snapshot();
  const graph = fractional ? checked : rounded(checked);
  const nodes = new NodeList(
    graph.nodes.map((node) => listedNode(node.id, vocabulary.kindOf(node), asModelled(node, config).name)),
  );
  const edges = graph.edges.flatMap(({ from, to, type }) => [
    nodes.indexOf(from),
    nodes.indexOf(to),
    vocabulary.edgeTypeOf(type),
  ]);
  const [strengths, edgeStrengths] = [graph.nodes, graph.edges].map((all) =>
    all.map(({ strength = 1 }) => strength),
  );
  const live: LiveGraph = { nodes, edges, strengths, edgeStrengths, serial: 0 };
  if (!fractional && config.memory === 'graph') return live;

  const [count, kinds] = [nodes.items.length, schema.kinds.length];
  const [state, annotations] = [new Float32Array(count * config.stateWidth), new Float32Array(count * kinds)];
  nodes.items.forEach(({ id, kind }, node) => {
    state.set(memory.get(id)?.state ?? [], node * config.stateWidth);
    annotations[node * kinds + kind] = 1;
    annotations.set(memory.get(id)?.annotation ?? [], node * kinds);
  });
  const tables: Tables = config.memory === 'recurrent' ? { state } : {};
  if (fractional) {
    Object.assign(tables, {
      annotations,
      strengths: new Float32Array(strengths),
      edgeStrengths: new Float32Array(edgeStrengths),
    });
  }
  return { ...live, carried: { tables, nodeRows: range(count), edgeRows: range(edgeStrengths.length) } };
}

export function nodeOf(
  { schema }: Network,
  graph: Pick<LiveGraph, 'nodes' | 'strengths'>,
  node: number,
): GraphNode {
  const { id, kind, name } = graph.nodes.items[node];
  const strength = graph.strengths[node];
  return name === undefined
    ? { id, kind: schema.kinds[kind], strength }
    : { id, kind: schema.kinds[kind], name, strength };
}

export function edgeOf(
  { schema }: Network,
  { items }: NodeList,
  edges: readonly number[],
  edge: number,
): GraphEdge {
  const at = 3 * edge;
  return { from: items[edges[at]].id, to: items[edges[at + 1]].id, type: schema.edgeTypes[edges[at + 2]] };
}

export function graphOf(network: Network, graph: LiveGraph): Graph {
  return {
    nodes: graph.strengths.map((_, node) => nodeOf(network, graph, node)),
    edges: graph.edgeStrengths.map((strength, edge) => ({
      ...edgeOf(network, graph.nodes, graph.edges, edge),
      strength,
    })),
  };
}

/** One carried field of some graphs, in packed order, with `padding[graph]` rows of zeros after each. */
function stack(
  graphs: readonly LiveGraph[],
  field: keyof Tables,
  width: number,
  padding: number[] = [],
): Tensor {
  const [starts, tables, index] = [new Map<Table, number>(), [] as Tensor[], [] as number[]];
  let total = 0;
  graphs.forEach(({ carried }, graph) => {
    const table = carried!.tables[field]!;
    if (!starts.has(table)) {
      starts.set(table, total);
      tables.push(table instanceof Float32Array ? constant(table, table.length / width, width) : table);
      total += tables.at(-1)!.shape[0];
    }
    const start = starts.get(table)!;
    for (const row of field === 'edgeStrengths' ? carried!.edgeRows : carried!.nodeRows)
      index.push(start + row);
    for (let i = 0; i < (padding[graph] ?? 0); i++) index.push(-1);
  });
  return gather(tables.length === 1 ? tables[0] : concatRows(tables), new Int32Array(index));
}

/** The recurrent states of some graphs, if the model has them. */
export function stackStates(
  { config }: Network,
  graphs: readonly LiveGraph[],
  padding?: number[],
): Tensor | undefined {
  return config.memory === 'recurrent' ? stack(graphs, 'state', config.stateWidth, padding) : undefined;
}

/** The fractions of some graphs, if they are fractional. */
export function stackFractions({ schema }: Network, graphs: readonly LiveGraph[]): Fractions | undefined {
  if (!graphs[0].carried?.tables.strengths) return undefined;
  return {
    strengths: stack(graphs, 'strengths', 1),
    annotations: stack(graphs, 'annotations', schema.kinds.length),
    edgeStrengths: stack(graphs, 'edgeStrengths', 1),
  };
}
