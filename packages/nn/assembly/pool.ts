import { addScaled, addTo, at, get, inside, put, total } from './lanes';
import { products } from './multiply';

/** `winners` [count, width - summed] receives the entry that gave each maximum; the first wins a tie. */
export function pool(
  out: usize,
  winners: usize,
  values: usize,
  index: usize,
  weights: usize,
  segments: usize,
  entries: i32,
  count: i32,
  width: i32,
  summed: i32,
): void {
  const maxed = width - summed;
  memory.fill(out, 0, (<usize>(count * width)) << 2);
  memory.fill(winners, 255, (<usize>(count * maxed)) << 2);
  if (width == 1 && summed == 1 && !weights) return sumColumn(out, segments, values, index, entries);
  for (let entry = 0; entry < entries; entry++) {
    const segment = load<i32>(at(segments, entry));
    const source = at(values, (index ? load<i32>(at(index, entry)) : entry) * width);
    const target = at(out, segment * width);
    const weight = weights ? v128.load32_splat(at(weights, entry)) : f32x4.splat(1);
    addScaled(target, source, weight, summed);
    const best = at(target, summed);
    const winner = at(winners, segment * maxed);
    for (let i = 0; i < maxed; i += 4) {
      const value = f32x4.mul(get(source, summed + i), weight);
      // The winner is -1 until the segment's first entry.
      const stays = v128.andnot(f32x4.le(value, get(best, i)), i32x4.shr_s(get(winner, i), 31));
      put(best, i, maxed, v128.bitselect(get(best, i), value, stays));
      put(winner, i, maxed, v128.bitselect(get(winner, i), i32x4.splat(entry), stays));
    }
  }
}

export function poolBackward(
  valuesGradient: usize,
  weightsGradient: usize,
  outGradient: usize,
  winners: usize,
  values: usize,
  index: usize,
  weights: usize,
  segments: usize,
  entries: i32,
  width: i32,
  summed: i32,
): void {
  if (width == 1 && summed == 1 && !weights)
    return sumColumn(valuesGradient, index, outGradient, segments, entries);
  const maxed = width - summed;
  for (let entry = 0; entry < entries; entry++) {
    const segment = load<i32>(at(segments, entry));
    const offset = (index ? load<i32>(at(index, entry)) : entry) * width;
    const target = at(valuesGradient, offset);
    const source = at(outGradient, segment * width);
    const weight = weights ? v128.load32_splat(at(weights, entry)) : f32x4.splat(1);
    let sum = f32x4.splat(0);
    if (valuesGradient) addScaled(target, source, weight, summed);
    if (weightsGradient) sum = products(source, at(values, offset), summed);
    for (let i = 0; i < maxed; i += 4) {
      const won = i32x4.eq(get(winners, segment * maxed + i), i32x4.splat(entry));
      const gradient = v128.and(get(source, summed + i), won);
      if (valuesGradient) addTo(at(target, summed), i, maxed, f32x4.mul(gradient, weight));
      if (weightsGradient) {
        sum = f32x4.add(
          sum,
          v128.and(f32x4.mul(gradient, get(values, offset + summed + i)), inside(i, maxed)),
        );
      }
    }
    if (weightsGradient)
      store<f32>(at(weightsGradient, entry), load<f32>(at(weightsGradient, entry)) + total(sum));
  }
}

/** out[to[k]] += x[from[k]], for single numbers such as losses and scores. No index is k itself. */
function sumColumn(out: usize, to: usize, x: usize, from: usize, entries: i32): void {
  if (!out) return;
  for (let entry = 0; entry < entries; entry++) {
    const target = at(out, to ? load<i32>(at(to, entry)) : entry);
    store<f32>(target, load<f32>(target) + load<f32>(at(x, from ? load<i32>(at(from, entry)) : entry)));
  }
}
