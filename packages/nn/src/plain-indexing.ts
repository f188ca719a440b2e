// Indexing in stock tfjs ops, for the plain definitions.
import { tf } from '#tfjs';
import { constant, zeros, type Tensor } from './tensor.js';

/** table[index], where -1 is a row of zeros and no index is every row. */
export function plainGather(table: Tensor, index?: Int32Array): Tensor {
  if (!index) return table;
  if (index.length === 0 || table.size === 0) return zeros(index.length, table.shape[1]);
  if (!index.includes(-1)) return tf.gather(table, tf.tensor1d(index.slice(), 'int32'));
  const padded = tf.concat([zeros(1, table.shape[1]), table]);
  return plainGather(
    padded,
    index.map((row) => row + 1),
  );
}

export function plainSegmentSum(values: Tensor, segments: Int32Array, count: number): Tensor {
  if (values.size === 0) return zeros(count, values.shape[1]);
  // tfjs's gradient of a segment sum is this gather, but it needs kernels that some backends lack.
  return tf.customGrad((x) => ({
    value: tf.unsortedSegmentSum(x as Tensor, tf.tensor1d(segments.slice(), 'int32'), count),
    gradFunc: (gradient: Tensor) => plainGather(gradient, segments),
  }))(values);
}

/** Each entry's segment: offsets [0, 2, 2, 3] give [0, 0, 2]. */
export function segmentsOf(offsets: Int32Array): Int32Array {
  const segments = new Int32Array(offsets[offsets.length - 1]);
  for (let i = 0; i + 1 < offsets.length; i++) segments.fill(i, offsets[i], offsets[i + 1]);
  return segments;
}

/** [count, 1]: the log of the summed exponentials of each segment of x [n, 1], and 0 for an empty one. */
export function plainLogSumExp(x: Tensor, segments: Int32Array, count: number): Tensor {
  if (x.size === 0) return zeros(count, 1);
  const peaks = new Float32Array(count).fill(-Infinity);
  x.dataSync().forEach((value, i) => (peaks[segments[i]] = Math.max(peaks[segments[i]], value)));
  const empty = constant(
    peaks.map((peak) => Number(peak === -Infinity)),
    count,
    1,
  );
  const shift = constant(
    peaks.map((peak) => (peak === -Infinity ? 0 : peak)),
    count,
    1,
  );
  const sums = plainSegmentSum(tf.exp(tf.sub<Tensor>(x, plainGather(shift, segments))), segments, count);
  return tf.add(tf.log(tf.add(sums, empty)), shift);
}
