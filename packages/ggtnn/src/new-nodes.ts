import type { Sentence } from '@edgewise/graph-encoding';
import { affine, concatRows, constant, gather, read, reshape, type Tensor } from '@edgewise/nn';
import type { Fractions, GraphBatch } from './graph-batch.js';
import type { LiveGraph } from './live-graph.js';
import { sigmoid } from './losses.js';
import type { Network } from './network.js';
import { absentKinds } from './scene.js';
import type { Encoding } from './sentence-encoder.js';

type NodeFractions = Pick<Fractions, 'strengths' | 'annotations'>;

/** A node that the model may add to one graph of a batch. */
export interface Candidate {
  graph: number;
  kind: number;
  logit: number;
  name?: string;
  /** The node that it would hang on, or -1. */
  anchor: number;
}

/** Candidates, and a way to get their fractions as tensors, a row each. */
export interface Candidates {
  list: Candidate[];
  /** Candidates with one name, or one kind and no name, are the same node mentioned twice. */
  once?: boolean;
  fractions(): NodeFractions[];
}

/** A fractional node or edge weaker than this is dropped, which keeps fractional graphs sparse. */
export const FAINT = 0.02;
/** A fractional graph takes no more unnamed nodes than this, or each sentence would add more without end. */
const MOST_FRACTIONAL_NODES = 48;

/** The mentions that are not yet nodes. */
export function mentionCandidates(
  { nodeAddition, schema }: Network,
  graphs: readonly LiveGraph[],
  sentences: readonly Sentence[],
  encoding: Encoding,
): Candidates {
  const found = sentences.flatMap((sentence, graph) => {
    const { nodes } = graphs[graph];
    const names = sentence.mentions.filter(({ key }) => !nodes.named.get(key));
    const words: { position: number; spelling?: string }[] = [
      ...(schema.hasNames ? names : []),
      ...absentKinds(sentence, nodes.kinds),
    ];
    const start = encoding.start(sentence.tokens);
    return words.map(({ spelling, position }) => ({ graph, name: spelling, row: start + position }));
  });
  if (!nodeAddition.fromMentions || found.length === 0) return { list: [], fractions: () => [] };
  const proposals = nodeAddition.fromMentions.apply(encoding.tokens(found.map(({ row }) => row)));
  const { logits, kinds } = proposals.decide();
  return {
    list: found.map(({ graph, name }, i) => ({ graph, name, kind: kinds[i], logit: logits[i], anchor: -1 })),
    once: true,
    fractions: () => [proposals.fractions()],
  };
}

/** The proposer's nodes, and those that existing nodes would anchor. */
export function unnamedCandidates(
  { nodeAddition, schema }: Network,
  graphs: GraphBatch,
  state: Tensor,
): Candidates {
  const { count, owner, offsets, kinds: nodeKinds } = graphs.packed;
  const list: Candidate[] = [];
  const proposals = nodeAddition.propose(graphs, state);
  const { logits = [], kinds = [] } = proposals?.decide() ?? {};
  kinds.forEach((kind, row) => list.push({ graph: row % count, kind, logit: logits[row], anchor: -1 }));

  const [anchorLogits, cells, proposed] = [
    nodeAddition.anchorLogits(graphs, state),
    [] as number[],
    list.length,
  ];
  (anchorLogits ? read(anchorLogits) : []).forEach((logit: number, cell: number) => {
    const node = Math.floor(cell / schema.anchors.length);
    const { kind, on } = schema.anchors[cell % schema.anchors.length];
    if (!on.includes(nodeKinds[node])) return;
    list.push({ graph: owner[node], kind, logit, anchor: node - offsets[owner[node]] });
    cells.push(cell);
  });
  const anchored = (logits: Tensor): NodeFractions => {
    const oneHot = new Float32Array(cells.length * schema.kinds.length);
    cells.forEach((_, row) => (oneHot[row * schema.kinds.length + list[proposed + row].kind] = 1));
    return {
      strengths: affine({
        rows: [[reshape(logits, logits.size, 1), new Int32Array(cells)]],
        activation: 'sigmoid',
      }),
      annotations: constant(oneHot, cells.length, schema.kinds.length),
    };
  };
  const fractions = (): NodeFractions[] =>
    [proposals?.fractions(), anchorLogits && anchored(anchorLogits)].filter((part) => part !== undefined);
  return { list, fractions };
}

/** Whether a candidate is strong enough to join a graph that has `size` nodes. */
export function isAccepted(
  { logit, name }: Candidate,
  size: number,
  fractional: boolean,
  latent: boolean,
): boolean {
  if (!fractional) return logit > 0;
  // With answers as the only teacher, a word that lost its node could never earn it back.
  if (latent && name !== undefined) return true;
  return sigmoid(logit) > FAINT && (name !== undefined || size < MOST_FRACTIONAL_NODES);
}

/** `rows` picks from the old nodes followed by the candidates. */
export function extendFractions(old: Fractions, candidates: Candidates, rows: number[]): Fractions {
  const [parts, index] = [[old, ...candidates.fractions()], new Int32Array(rows)];
  return {
    strengths: gather(concatRows(parts.map((part) => part.strengths)), index),
    annotations: gather(concatRows(parts.map((part) => part.annotations)), index),
    edgeStrengths: old.edgeStrengths,
  };
}
