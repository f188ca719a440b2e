import { tf } from '#tfjs';
import { fused } from './fused-op.js';
import { plainGather, plainLogSumExp, segmentsOf } from './plain-indexing.js';
import { checkOffsets, checkShape, type Tensor } from './tensor.js';

/** [n, 1]: the softmax of scores [n, 1] within each segment. */
export function segmentSoftmax(scores: Tensor, offsets: Int32Array): Tensor {
  checkShape('segmentSoftmax', scores.shape[1] === 1, scores);
  checkOffsets('segmentSoftmax', offsets, scores.size);
  const count = offsets.length - 1;
  return fused({
    inputs: [scores],
    shape: [scores.size, 1],
    plain() {
      const segments = segmentsOf(offsets);
      return tf.exp(tf.sub<Tensor>(scores, plainGather(plainLogSumExp(scores, segments, count), segments)));
    },
    kernel(out, call) {
      const bounds = call.upload(offsets);
      call.kernels.segmentSoftmax(out, call.address(scores), bounds, count);
      return (outGradient) =>
        call.kernels.segmentSoftmaxBackward(call.gradient(scores), outGradient, out, bounds, count);
    },
  });
}
