import { tf } from '#tfjs';
import { productBackward } from './affine.js';
import { BLOCK_ROWS, fused, offset, PRODUCTS_PER_VALUE } from './fused-op.js';
import { checkShape, zeros, type Tensor } from './tensor.js';

/**
 * One step of a gated recurrent unit, giving the new state [n, w].
 * @param projected [n, 3w]: the input's share of the reset gate, the keep gate and the candidate.
 * @param state [n, w], or undefined for zeros.
 * @param recurrent [w, 3w]
 */
export function gru(projected: Tensor, state: Tensor | undefined, recurrent: Tensor): Tensor {
  const count = projected.shape[0];
  const width = recurrent.shape[0];
  const stateFits = !state || (state.shape[0] === count && state.shape[1] === width);
  const fits = stateFits && projected.shape[1] === 3 * width && recurrent.shape[1] === 3 * width;
  checkShape('gru', fits, projected, state, recurrent);
  return fused({
    inputs: [projected, state, recurrent],
    shape: [count, width],
    work: count * width * (4 + (3 * width) / PRODUCTS_PER_VALUE),
    plain() {
      const before = state ?? zeros(count, width);
      const input = tf.split(projected, 3, 1);
      const carried = tf.split(tf.matMul(before, recurrent), 3, 1);
      const reset = tf.sigmoid(tf.add(input[0], carried[0]));
      const keep = tf.sigmoid(tf.add(input[1], carried[1]));
      const candidate = tf.tanh(tf.add(input[2], tf.mul(reset, carried[2])));
      return tf.add(candidate, tf.mul(keep, tf.sub(before, candidate)));
    },
    kernel(out, call) {
      const { kernels } = call;
      const input = call.address(projected);
      const before = call.address(state);
      const weights = call.address(recurrent);
      const gates = call.keep(4 * width * (call.recorded ? count : BLOCK_ROWS));
      for (let row = 0; row < count; row += BLOCK_ROWS) {
        const size = Math.min(BLOCK_ROWS, count - row);
        const first = row * width;
        const block = call.recorded ? offset(gates, 4 * first) : gates;
        const old = offset(before, first);
        if (old)
          kernels.matmul(block, 4 * width, 0, 0, old, width, 1, weights, 3 * width, size, 3 * width, width);
        else kernels.fill(block, 4 * width * size, 0);
        kernels.gruGates(offset(out, first), block, offset(input, 3 * first), old, size, width);
      }
      return (outGradient) => {
        const projectedGradient = call.gradient(projected);
        const stateGradient = call.gradient(state);
        const backward = state && productBackward(call, state, recurrent);
        const block = call.temporary(3 * width * BLOCK_ROWS);
        for (let row = 0; row < count; row += BLOCK_ROWS) {
          const size = Math.min(BLOCK_ROWS, count - row);
          const first = row * width;
          kernels.gruGatesBackward(
            block,
            offset(projectedGradient, 3 * first),
            offset(stateGradient, first),
            offset(outGradient, first),
            offset(gates, 4 * first),
            offset(before, first),
            size,
            width,
          );
          backward?.(block, row, size);
        }
      };
    },
  });
}
