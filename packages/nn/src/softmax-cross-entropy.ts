import { tf } from '#tfjs';
import { fused } from './fused-op.js';
import { plainGather, plainLogSumExp, segmentsOf } from './plain-indexing.js';
import { checkOffsets, checkShape, constant, type Tensor } from './tensor.js';

/**
 * [segments, 1]: minus the log of the summed probability of each segment's right entries, or 0 where none
 * is marked. The logits are read flat, whatever their shape.
 */
export function softmaxCrossEntropy(logits: Tensor, offsets: Int32Array, right: Uint8Array): Tensor {
  checkShape('softmaxCrossEntropy', right.length === logits.size, logits);
  checkOffsets('softmaxCrossEntropy', offsets, logits.size);
  const count = offsets.length - 1;
  return fused({
    inputs: [logits],
    shape: [count, 1],
    plain() {
      const flat = tf.reshape(logits, [logits.size, 1]) as Tensor;
      const segments = segmentsOf(offsets);
      const marked = Int32Array.from(right.keys()).filter((entry) => right[entry]);
      const markedSegments = marked.map((entry) => segments[entry]);
      const counted = new Float32Array(count);
      for (const segment of markedSegments) counted[segment] = 1;
      const ofRight = plainLogSumExp(plainGather(flat, marked), markedSegments, count);
      return tf.mul(tf.sub(plainLogSumExp(flat, segments, count), ofRight), constant(counted, count, 1));
    },
    kernel(out, call) {
      const { kernels } = call;
      const bounds = call.upload(offsets);
      const slopes = call.keep(logits.size);
      const spare = call.temporary(logits.size);
      kernels.softmaxCrossEntropy(
        out,
        slopes,
        spare,
        call.address(logits),
        bounds,
        call.upload(right),
        count,
      );
      return (outGradient) =>
        kernels.softmaxCrossEntropyBackward(call.gradient(logits), outGradient, slopes, bounds, count);
    },
  });
}
