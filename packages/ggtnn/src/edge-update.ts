import { pairLayer, read, sigmoidCrossEntropy, type Parameters, type Tensor } from '@edgewise/nn';
import type { GraphBatch } from './graph-batch.js';
import { sum, totalBy } from './losses.js';
import { NodeHead } from './node-head.js';
import { PairTable, type Gates } from './pair-table.js';
import type { Growth } from './scene.js';
import { kindTable, type Setup } from './transformation.js';

/** What one sentence should do to the edges of a graph that already has its new nodes. */
export interface EdgeTargets {
  /** Flat triples: from, to, type. */
  added: readonly number[];
  /** Places in the graph's list of edges. */
  cleared: readonly number[];
  /** Nodes that leave. What is said of their edges does not matter. */
  removed: readonly number[];
}

/** A gate that is open for nothing costs a little time, and one that is wrongly shut loses an edge. */
const OPEN_GATE_WEIGHT = 20;
const [ITSELF, TO_ANCHOR, FROM_ANCHOR] = [0, 1, 2];

/** For each pair of nodes and edge type, a logit to set the edge and one to clear it. */
export class EdgeUpdate {
  readonly types: number;
  private readonly ends: { weights: Tensor; kindTable: Tensor }[];
  private readonly sentenceWeights: Tensor;
  private readonly relations?: Tensor;
  private readonly output: Tensor;
  private readonly bias: Tensor;
  private readonly gateHead?: NodeHead;
  private readonly sparse: boolean;
  private readonly activation: 'relu' | 'tanh';

  constructor(parameters: Parameters, setup: Setup) {
    const { config, schema } = setup;
    const width = config.pairWidth || config.inputWidth + 2 * (schema.kinds.length + config.stateWidth);
    this.types = schema.edgeTypes.length;
    this.sparse = config.sparse;
    this.activation = config.pooling === 'sum' ? 'tanh' : 'relu';
    this.ends = ['source', 'target'].map((end) => ({
      weights: parameters.within(end).matrix('state', config.stateWidth, width),
      kindTable: kindTable(parameters.within(end), setup, width),
    }));
    this.sentenceWeights = parameters.matrix('sentence', config.inputWidth, width);
    if (config.anchors) this.relations = parameters.matrix('relation', 3, width, { deviation: 1 });
    this.output = parameters.matrix('output', width, 2 * this.types);
    // Most pairs never have an edge. With no target graphs, edges must start strong enough to be of use.
    this.bias = parameters.matrix('bias', 1, 2 * this.types, { constant: schema.latent ? -1 : -3 });
    if (config.sparse && !schema.latent) this.gateHead = new NodeHead(parameters.within('gate'), setup, 2);
  }

  /** The pairs worth scoring, by the model's own gates. */
  pairs(graphs: GraphBatch, state: Tensor, growths: readonly Growth[]): PairTable {
    const gates = this.alwaysOpen(graphs, growths);
    if (this.gateHead) {
      const logits = read(this.gateHead.logits(graphs, state));
      for (let i = 0; i < gates.length; i++) if (logits[i] > 0) gates[i] = 1;
    }
    return new PairTable(graphs.packed, gates, 'both');
  }

  /** [pairs, 2 × types]: the logits to set each type, then those to clear it. */
  logits(graphs: GraphBatch, state: Tensor, growths: readonly Growth[], pairs: PairTable): Tensor {
    const [source, target] = this.ends.map(({ weights, kindTable }, end) =>
      graphs.layer({
        products: [[state, weights]],
        kindTable,
        sentenceWeights: end === 0 ? this.sentenceWeights : undefined,
      }),
    );
    const { from, to } = pairs;
    const relation: [Tensor, Int32Array] | undefined = this.relations && [
      this.relations,
      relationsOf(graphs, growths, pairs),
    ];
    const { output: weights, bias, activation } = this;
    return pairLayer({ source, target, from, to, relation, weights, bias, activation });
  }

  /** The edge loss under teacher forcing, [graphs, 1]. A pair is scored if either end's gate should be open. */
  loss(
    graphs: GraphBatch,
    state: Tensor,
    growths: readonly Growth[],
    targets: readonly EdgeTargets[],
  ): Tensor {
    const { packed } = graphs;
    const gates = this.alwaysOpen(graphs, growths);
    const gateLabels = new Int8Array(gates).map((open) => -open);
    targets.forEach(({ added }, graph) => {
      for (let i = 0; i < added.length; i += 3) {
        for (const end of [0, 1]) {
          const gate = 2 * (packed.offsets[graph] + added[i + end]) + end;
          if (!gates[gate]) gates[gate] = gateLabels[gate] = 1;
        }
      }
    });
    const pairs = new PairTable(packed, gates, 'either');
    const logits = this.logits(graphs, state, growths, pairs);
    const owners = new Int32Array(pairs.from.length);
    for (let row = 0; row < owners.length; row++) owners[row] = packed.owner[pairs.from[row]];
    const gateLoss =
      this.gateHead && sigmoidCrossEntropy(this.gateHead.logits(graphs, state), gateLabels, OPEN_GATE_WEIGHT);
    return sum([
      totalBy(sigmoidCrossEntropy(logits, this.labels(graphs, pairs, targets)), owners, packed.count),
      gateLoss && totalBy(gateLoss, packed.owner, packed.count, 1 / OPEN_GATE_WEIGHT),
    ]);
  }

  /** Nodes that are new or mentioned by name need no gate: a sentence has only a few. */
  private alwaysOpen(graphs: GraphBatch, growths: readonly Growth[]): Gates {
    const gates = new Uint8Array(2 * graphs.nodeCount);
    if (!this.sparse) return gates.fill(1);
    const { offsets } = graphs.packed;
    graphs.scenes.forEach(({ mentioned }, graph) => {
      for (const node of mentioned)
        gates[2 * (offsets[graph] + node)] = gates[2 * (offsets[graph] + node) + 1] = 1;
      gates.fill(1, 2 * (offsets[graph + 1] - growths[graph].kinds.length), 2 * offsets[graph + 1]);
    });
    return gates;
  }

  /** An absent edge is scored on its set logit, and a present one on its clear logit. */
  private labels(
    { packed, scenes }: GraphBatch,
    pairs: PairTable,
    targets: readonly EdgeTargets[],
  ): Int8Array {
    const { types } = this;
    const width = 2 * types;
    const labels = new Int8Array(pairs.from.length * width).fill(-1);
    const end = pairs.candidates * width;
    if (end > 0) labels.fill(0, 0, types);
    for (let done = width; done < end; done *= 2) labels.copyWithin(done, 0, Math.min(done, end - done));
    for (let edge = 0; edge < packed.type.length; edge++) {
      const cell = pairs.edgeRows[edge] * width + packed.type[edge];
      labels[cell] = -1;
      labels[cell + types] = 0;
    }
    const leaving = new Set<number>();
    let firstEdge = 0;
    targets.forEach(({ added, cleared, removed }, graph) => {
      const first = packed.offsets[graph];
      for (let i = 0; i < added.length; i += 3) {
        labels[pairs.rowOf(first + added[i], first + added[i + 1]) * width + added[i + 2]] = 1;
      }
      for (const edge of cleared) {
        labels[pairs.edgeRows[firstEdge + edge] * width + types + packed.type[firstEdge + edge]] = 1;
      }
      for (const node of removed) leaving.add(first + node);
      firstEdge += scenes[graph].edges.length / 3;
    });
    for (let row = 0; leaving.size > 0 && row < pairs.from.length; row++) {
      if (leaving.has(pairs.from[row]) || leaving.has(pairs.to[row]))
        labels.fill(-1, row * width, (row + 1) * width);
    }
    return labels;
  }
}

/** States cannot say that two nodes are the same one, or that one is the other's anchor. */
function relationsOf({ packed }: GraphBatch, growths: readonly Growth[], pairs: PairTable): Int32Array {
  const anchorOf = new Int32Array(packed.kinds.length).fill(-1);
  growths.forEach(({ anchors }, graph) => {
    const firstNew = packed.offsets[graph + 1] - anchors.length;
    anchors.forEach(
      (anchor, i) => (anchorOf[firstNew + i] = anchor < 0 ? -1 : packed.offsets[graph] + anchor),
    );
  });
  const { from, to } = pairs;
  const relations = new Int32Array(from.length);
  for (let row = 0; row < from.length; row++) {
    if (from[row] === to[row]) relations[row] = ITSELF;
    else if (anchorOf[from[row]] === to[row]) relations[row] = TO_ANCHOR;
    else relations[row] = anchorOf[to[row]] === from[row] ? FROM_ANCHOR : -1;
  }
  return relations;
}
