import { tf } from '#tfjs';
import { fused, offset } from './fused-op.js';
import { checkShape, type Tensor } from './tensor.js';

/** The parts, which are equally wide, one under another. */
export function concatRows(parts: Tensor[]): Tensor {
  if (parts.length === 0) throw new RangeError('concatRows needs at least one part.');
  const width = parts[0].shape[1];
  for (const part of parts) checkShape('concatRows', part.shape[1] === width, parts[0], part);
  const filled = parts.filter((part) => part.size > 0);
  return fused({
    inputs: filled,
    shape: [parts.reduce((rows, part) => rows + part.shape[0], 0), width],
    plain: () => tf.concat(filled),
    kernel(out, call) {
      for (const part of filled) {
        call.kernels.copy(out, call.address(part), part.size);
        out = offset(out, part.size);
      }
      return (outGradient) => {
        for (const part of filled) {
          const gradient = call.gradient(part);
          if (gradient) call.kernels.add(gradient, outGradient, part.size);
          outGradient = offset(outGradient, part.size);
        }
      };
    },
  });
}
