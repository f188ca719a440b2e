import { tf } from '#tfjs';
import { fused } from './fused-op.js';
import { checkShape, constant, zeros, type Tensor } from './tensor.js';

/** [n, 1]: each row's summed binary cross-entropy. A label is 1, 0, or -1 to leave that logit out. */
export function sigmoidCrossEntropy(logits: Tensor, labels: Int8Array, positiveWeight: number = 1): Tensor {
  checkShape('sigmoidCrossEntropy', labels.length === logits.size, logits);
  const [rows, width] = logits.shape;
  return fused({
    inputs: [logits],
    shape: [rows, 1],
    plain() {
      if (width === 0) return zeros(rows, 1);
      const signs = Float32Array.from(labels, (label) => (label > 0 ? -1 : 1));
      const weights = Float32Array.from(labels, (label) => (label > 0 ? positiveWeight : label + 1));
      const terms = tf.softplus(tf.mul(logits, constant(signs, rows, width)));
      return tf.sum(tf.mul(terms, constant(weights, rows, width)), 1, true);
    },
    kernel(out, call) {
      const { kernels } = call;
      const slopes = call.keep(logits.size);
      const terms = call.temporary(logits.size);
      const values = call.address(logits);
      kernels.sigmoidCrossEntropy(
        out,
        slopes,
        terms,
        values,
        call.upload(labels),
        rows,
        width,
        positiveWeight,
      );
      return (outGradient) =>
        kernels.scaleRows(call.gradient(logits), slopes, outGradient, rows, width, true);
    },
  });
}
