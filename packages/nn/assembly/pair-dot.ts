import { addScaled, at } from './lanes';
import { dot } from './multiply';

export function pairDot(
  out: usize,
  left: usize,
  right: usize,
  from: usize,
  to: usize,
  pairs: i32,
  width: i32,
): void {
  for (let pair = 0; pair < pairs; pair++) {
    const source = at(left, load<i32>(at(from, pair)) * width);
    store<f32>(at(out, pair), dot(source, at(right, load<i32>(at(to, pair)) * width), width));
  }
}

/** gradient[own[k]] += outGradient[k] * other[others[k]]: one side's share of the backward pass. */
export function pairDotBackward(
  gradient: usize,
  outGradient: usize,
  other: usize,
  own: usize,
  others: usize,
  pairs: i32,
  width: i32,
): void {
  for (let pair = 0; pair < pairs; pair++) {
    const scale = load<f32>(at(outGradient, pair));
    if (scale == 0) continue;
    const scales = f32x4.splat(scale);
    const target = at(gradient, load<i32>(at(own, pair)) * width);
    const source = at(other, load<i32>(at(others, pair)) * width);
    addScaled(target, source, scales, width);
  }
}
