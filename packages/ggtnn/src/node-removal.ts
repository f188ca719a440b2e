import { sigmoidCrossEntropy, type Parameters, type Tensor } from '@edgewise/nn';
import type { GraphBatch } from './graph-batch.js';
import { totalBy } from './losses.js';
import { NodeHead } from './node-head.js';
import type { Setup } from './transformation.js';

/** One logit per node: whether it leaves the graph, with its edges. The paper has no such step. */
export class NodeRemoval extends NodeHead {
  constructor(parameters: Parameters, setup: Setup) {
    super(parameters, setup, 1, -3);
  }

  /** [graphs, 1] */
  loss(graphs: GraphBatch, state: Tensor, removed: readonly (readonly number[])[]): Tensor {
    const { offsets, owner, count } = graphs.packed;
    const labels = new Int8Array(graphs.nodeCount);
    removed.forEach((nodes, graph) => nodes.forEach((node) => (labels[offsets[graph] + node] = 1)));
    return totalBy(sigmoidCrossEntropy(this.logits(graphs, state), labels), owner, count);
  }
}
