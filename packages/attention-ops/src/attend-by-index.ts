import { pool, reshape, segmentsOf, segmentSoftmax, type Tensor } from '@edgewise/nn';
import type { Attended } from './attend-by-value.js';

/**
 * Weighs each list's items by position, whatever they hold. `scores` is [lists, positions], and `items` is
 * [lists, positions * width]. Lists of unequal length give `offsets`, with scores [items, 1] and items [items, width].
 */
export function attendByIndex(scores: Tensor, items: Tensor, offsets?: Int32Array): Attended {
  const [rows, positions] = scores.shape;
  offsets ??= new Int32Array(rows + 1).map((_, list) => list * positions);
  const width = items.shape[1] / positions;
  const weights = segmentSoftmax(reshape(scores, scores.size, 1), offsets);
  const values = pool({
    values: reshape(items, scores.size, width),
    weights,
    segments: segmentsOf(offsets),
    count: offsets.length - 1,
    summed: width,
  });
  return { values, weights };
}
