import { tf } from '#tfjs';
import { ACTIVATION_CODES, plainActivate, type Activation } from './activation.js';
import { fused, offset } from './fused-op.js';
import { plainGather } from './plain-indexing.js';
import { checkShape, type Tensor } from './tensor.js';
import type { Address } from './tfjs-internals.js';

export interface PairTerms {
  /** [n, h] each */
  source: Tensor;
  target: Tensor;
  /** [p] each */
  from: Int32Array;
  to: Int32Array;
  /** A table [r, h] and a row of it for each pair, or -1 for none. */
  relation?: [table: Tensor, index: Int32Array];
  /** [h, o] */
  weights: Tensor;
  /** [1, o] */
  bias?: Tensor;
  activation?: Activation;
}

/** Fewer than other ops take, because the hidden layer is wide and the backward pass holds two of it. */
const BLOCK_PAIRS = 24;

/**
 * [p, o]: activation(source[from] + target[to] + relation) · weights + bias. The hidden layer is made a block
 * at a time, and again for the gradient, so memory is only that of the output.
 */
export function pairLayer(terms: PairTerms): Tensor {
  const { source, target, from, to, relation, weights, bias, activation = 'none' } = terms;
  const pairs = from.length;
  const [depth, width] = weights.shape;
  const fits =
    depth > 0 &&
    source.shape[1] === depth &&
    target.shape[1] === depth &&
    to.length === pairs &&
    (!bias || bias.size === width) &&
    (!relation || (relation[0].shape[1] === depth && relation[1].length === pairs));
  checkShape('pairLayer', fits, source, target, relation?.[0], weights, bias);
  return fused({
    inputs: [source, target, relation?.[0], weights, bias],
    shape: [pairs, width],
    work: pairs * depth,
    plain() {
      const ends = tf.add<Tensor>(plainGather(source, from), plainGather(target, to));
      const hidden = plainActivate(relation ? tf.add(ends, plainGather(...relation)) : ends, activation);
      return bias ? tf.add(tf.matMul(hidden, weights), bias) : tf.matMul(hidden, weights);
    },
    kernel(out, call) {
      const { kernels } = call;
      const code = ACTIVATION_CODES[activation];
      const [sources, targets, table] = [
        call.address(source),
        call.address(target),
        call.address(relation?.[0]),
      ];
      const [matrix, start] = [call.address(weights), call.address(bias)];
      const fromIndex = call.indices(from, source.shape[0]);
      const toIndex = call.indices(to, target.shape[0]);
      const tableIndex = relation ? call.indices(relation[1], relation[0].shape[0], -1) : 0;
      const hidden = call.keep(BLOCK_PAIRS * depth);

      function makeHidden(pair: number, size: number): void {
        kernels.sumPairs(
          hidden,
          sources,
          targets,
          offset(fromIndex, pair),
          offset(toIndex, pair),
          size,
          depth,
        );
        if (table) kernels.gatherRows(hidden, hidden, depth, table, offset(tableIndex, pair), size, depth);
        kernels.activate(hidden, size * depth, code);
      }

      for (let pair = 0; pair < pairs; pair += BLOCK_PAIRS) {
        const size = Math.min(BLOCK_PAIRS, pairs - pair);
        makeHidden(pair, size);
        kernels.matmul(
          offset(out, pair * width),
          width,
          start,
          0,
          hidden,
          depth,
          1,
          matrix,
          width,
          size,
          width,
          depth,
        );
      }

      return (outGradient) => {
        const sums: [gradient: Address, index: Address][] = [
          [call.gradient(source), fromIndex],
          [call.gradient(target), toIndex],
          [call.gradient(relation?.[0]), tableIndex],
        ];
        const [weightsGradient, biasGradient] = [call.gradient(weights), call.gradient(bias)];
        const transposed = call.transposed(weights);
        const ofHidden = call.temporary(BLOCK_PAIRS * depth);
        // The output is narrow, so the weights' gradient fills the lanes better transposed.
        const ofWeights = call.temporary(weights.size);
        kernels.fill(ofWeights, weights.size, 0);
        for (let pair = 0; pair < pairs; pair += BLOCK_PAIRS) {
          const size = Math.min(BLOCK_PAIRS, pairs - pair);
          const block = offset(outGradient, pair * width);
          makeHidden(pair, size);
          if (biasGradient) kernels.sumRows(biasGradient, block, size, width);
          kernels.matmul(
            ofWeights,
            depth,
            ofWeights,
            depth,
            block,
            1,
            width,
            hidden,
            depth,
            width,
            depth,
            size,
          );
          kernels.matmul(ofHidden, depth, 0, 0, block, width, 1, transposed, depth, size, depth, width);
          kernels.activateBackward(ofHidden, hidden, size * depth, code);
          for (const [sum, index] of sums)
            if (sum) kernels.scatterRows(sum, ofHidden, offset(index, pair), size, depth);
        }
        if (weightsGradient) kernels.transpose(weightsGradient, ofWeights, width, depth, true);
      };
    },
  });
}
