import { editsBetween, type Changes, type Sentence } from '@edgewise/graph-encoding';
import { affine, gather, multiply, read, type Tensor } from '@edgewise/nn';
import { editEdges, type EditedEdges } from './edge-edits.js';
import { GraphBatch, type Fractions } from './graph-batch.js';
import {
  edgeOf,
  graphOf,
  nodeOf,
  rounded,
  stackFractions,
  stackStates,
  type LiveGraph,
  type Tables,
} from './live-graph.js';
import { filled, sigmoid } from './losses.js';
import type { Network } from './network.js';
import {
  extendFractions,
  FAINT,
  isAccepted,
  mentionCandidates,
  unnamedCandidates,
  type Candidates,
} from './new-nodes.js';
import { listedNode, withoutNodes, type ListedNode, type NodeList } from './node-list.js';
import { range, sceneOf, type Growth } from './scene.js';
import type { Encoding } from './sentence-encoder.js';

export interface Transition {
  graph: LiveGraph;
  /** The probability of the least sure decision. */
  confidence: number;
  changes(): Changes;
}

/** A graph in the middle of a step. */
class Draft {
  nodes: NodeList;
  readonly strengths: number[];
  serial: number;
  margin = Infinity;
  /** The nodes of the latest `accept`. */
  growth: Growth = { kinds: [], anchors: [] };
  readonly removed: number[] = [];

  constructor(readonly before: LiveGraph) {
    [this.nodes, this.strengths, this.serial] = [before.nodes, [...before.strengths], before.serial];
  }

  /** A named node's id is its name, where that is free. */
  newId(kind: string, name: string | undefined): string {
    let id = name ?? `${kind}#${this.serial++}`;
    while (this.nodes.has(id)) id = `${name ?? kind}#${this.serial++}`;
    return id;
  }
}

/** Adds the candidates that are strong enough. Returns every node's row among the old nodes and the candidates. */
function accept(
  { schema }: Network,
  drafts: Draft[],
  { list, once }: Candidates,
  fractional: boolean,
): number[] {
  const oldCount = drafts.reduce((count, draft) => count + draft.strengths.length, 0);
  const added = drafts.map(() => ({
    nodes: [] as ListedNode[],
    anchors: [] as number[],
    rows: [] as number[],
  }));
  list.forEach((candidate, row) => {
    const { graph, kind, name, logit, anchor } = candidate;
    const [draft, own] = [drafts[graph], added[graph]];
    draft.margin = Math.min(draft.margin, Math.abs(logit));
    if (!isAccepted(candidate, draft.strengths.length, fractional, schema.latent)) return;
    const node = listedNode(draft.newId(schema.kinds[kind], name), kind, name);
    if (once && own.nodes.some((other) => (other.key ?? other.kind) === (node.key ?? kind))) return;
    own.nodes.push(node);
    own.anchors.push(anchor);
    own.rows.push(oldCount + row);
    draft.strengths.push(sigmoid(logit));
  });
  const rows: number[] = [];
  let next = 0;
  drafts.forEach((draft, graph) => {
    const { nodes, anchors } = added[graph];
    for (let i = 0; i < draft.nodes.items.length; i++) rows.push(next++);
    for (const row of added[graph].rows) rows.push(row);
    draft.nodes = draft.nodes.with(nodes);
    draft.growth = { kinds: nodes.map(({ kind }) => kind), anchors };
  });
  return rows;
}

/** Marks the old nodes that leave, and returns the fractional strengths of all, weakened to match. */
function removeNodes(
  { nodeRemoval }: Network,
  drafts: Draft[],
  graphs: GraphBatch,
  state: Tensor,
): Tensor | undefined {
  const strengths = graphs.fractions?.strengths;
  if (!nodeRemoval) return strengths;
  const logits = nodeRemoval.logits(graphs, state);
  const values = read(logits);
  const rows = new Int32Array(values.length).fill(-1);
  drafts.forEach((draft, graph) => {
    draft.before.strengths.forEach((old, node) => {
      const row = graphs.packed.offsets[graph] + node;
      rows[row] = row;
      draft.margin = Math.min(draft.margin, Math.abs(values[row]));
      if (strengths) draft.strengths[node] = old * sigmoid(-values[row]);
      if (strengths ? draft.strengths[node] <= FAINT : values[row] > 0) draft.removed.push(node);
    });
  });
  if (!strengths) return undefined;
  const leaves = gather(affine({ rows: [[logits]], activation: 'sigmoid' }), rows);
  const stays = affine({ products: [[leaves, filled(1, -1)]], bias: filled(1, 1) });
  return multiply(strengths, stays);
}

function changesOf(network: Network, draft: Draft, edited: EditedEdges): Changes {
  const { before, nodes } = draft;
  const removed = draft.removed.map((node) => nodes.items[node].id);
  const gone = new Set(removed);
  const stays = ({ from, to }: { from: string; to: string }): boolean => !gone.has(from) && !gone.has(to);
  const newEdges = edited.strengths
    .slice(edited.kept)
    .map((strength, i) => ({ ...edgeOf(network, nodes, edited.edges, edited.kept + i), strength }));
  const oldCount = before.strengths.length;
  return {
    add: {
      nodes: draft.strengths.slice(oldCount).map((_, i) => nodeOf(network, draft, oldCount + i)),
      edges: newEdges.filter(stays),
    },
    remove: {
      nodes: removed,
      edges: edited.cleared.map((edge) => edgeOf(network, nodes, before.edges, edge)).filter(stays),
    },
  };
}

/**
 * One sentence for each of some graphs that the model made itself. With `differentiable`, what they
 * carry stays in tensors, so that a later answer's loss can reach back through this step.
 */
export function ownStep(
  network: Network,
  before: readonly LiveGraph[],
  sentences: readonly Sentence[],
  encoding: Encoding,
  differentiable: boolean,
): Transition[] {
  const drafts = before.map((graph) => new Draft(graph));
  const growths = (): Growth[] => drafts.map(({ growth }) => growth);
  const add = (candidates: Candidates, old: Fractions | undefined): Fractions | undefined => {
    const rows = accept(network, drafts, candidates, old !== undefined);
    return old && extendFractions(old, candidates, rows);
  };

  const named = add(mentionCandidates(network, before, sentences, encoding), stackFractions(network, before));
  const scenes = drafts.map(({ nodes }, i) =>
    sceneOf({ kinds: nodes.kinds, edges: before[i].edges }, sentences[i], nodes.named),
  );
  const present = new GraphBatch(scenes, encoding, named);
  const padding = growths().map(({ kinds }) => kinds.length);
  const presentState = network.states('sentence', present, stackStates(network, before, padding));

  const all = add(unnamedCandidates(network, present, presentState), named);
  const { graphs, state } = present.grow(presentState, growths(), all);
  const pairs = network.edgeUpdate.pairs(graphs, state, growths());
  const logits = network.edgeUpdate.logits(graphs, state, growths(), pairs);
  const edited = editEdges(graphs.packed, pairs, logits, all?.edgeStrengths);
  const strengths = removeNodes(network, drafts, graphs, state);

  const recurrent = network.config.memory === 'recurrent';
  const tensors = {
    state: recurrent ? state : undefined,
    strengths,
    annotations: all?.annotations,
    edgeStrengths: edited.fractions,
  };
  const tables: Tables = Object.fromEntries(
    Object.entries(tensors).map(([field, tensor]) => [
      field,
      differentiable ? tensor : tensor && read(tensor),
    ]),
  );
  let firstEdge = 0;
  return drafts.map((draft, i) => {
    const own = edited.graphs[i];
    const { nodes, edges, keep } = withoutNodes(draft.nodes, own.edges, draft.removed);
    const graph: LiveGraph = {
      nodes,
      edges,
      strengths: keep(draft.strengths, 'nodes'),
      edgeStrengths: keep(own.strengths, 'edges'),
      serial: draft.serial,
    };
    if (recurrent || all) {
      const nodeRows = keep(range(draft.strengths.length, graphs.packed.offsets[i]), 'nodes');
      graph.carried = { tables, nodeRows, edgeRows: keep(range(own.strengths.length, firstEdge), 'edges') };
      firstEdge += own.strengths.length;
    }
    const view = (live: LiveGraph): ReturnType<typeof rounded> => rounded(graphOf(network, live));
    return {
      graph,
      confidence: sigmoid(Math.min(draft.margin, own.margin)),
      changes: () => (all ? editsBetween(view(draft.before), view(graph)) : changesOf(network, draft, own)),
    };
  });
}

/** The graphs, and their node states once each has read its question. */
export function ownQuestion(
  network: Network,
  live: readonly LiveGraph[],
  questions: readonly Sentence[],
  encoding: Encoding,
): { graphs: GraphBatch; state: Tensor } {
  const scenes = live.map(({ nodes, edges }, i) =>
    sceneOf({ kinds: nodes.kinds, edges }, questions[i], nodes.named),
  );
  const graphs = new GraphBatch(scenes, encoding, stackFractions(network, live));
  return { graphs, state: network.states('question', graphs, stackStates(network, live)) };
}
