import { tf } from '#tfjs';
import { fused } from './fused-op.js';
import { plainGather } from './plain-indexing.js';
import { checkShape, type Tensor } from './tensor.js';

/** [p, 1]: left[from[k]] · right[to[k]]. The gathered rows are never stored. */
export function pairDot(left: Tensor, from: Int32Array, right: Tensor, to: Int32Array): Tensor {
  const [pairs, width] = [from.length, left.shape[1]];
  checkShape('pairDot', to.length === pairs && right.shape[1] === width, left, right);
  return fused({
    inputs: [left, right],
    shape: [pairs, 1],
    work: pairs * width,
    plain: () => tf.sum<Tensor>(tf.mul(plainGather(left, from), plainGather(right, to)), 1, true),
    kernel(out, call) {
      const [lefts, rights] = [call.address(left), call.address(right)];
      const [fromRows, toRows] = [call.indices(from, left.shape[0]), call.indices(to, right.shape[0])];
      call.kernels.pairDot(out, lefts, rights, fromRows, toRows, pairs, width);
      return (outGradient) => {
        const [ofLeft, ofRight] = [call.gradient(left), call.gradient(right)];
        if (ofLeft) call.kernels.pairDotBackward(ofLeft, outGradient, rights, fromRows, toRows, pairs, width);
        if (ofRight)
          call.kernels.pairDotBackward(ofRight, outGradient, lefts, toRows, fromRows, pairs, width);
      };
    },
  });
}
