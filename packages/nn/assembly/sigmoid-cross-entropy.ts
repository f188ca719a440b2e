import { exp, flush, log1p, ONE } from './elementary';
import { at, get, put } from './lanes';

/** `slopes` receives each logit's derivative, and `terms` each one's loss, which `out` sums by row. */
export function sigmoidCrossEntropy(
  out: usize,
  slopes: usize,
  terms: usize,
  logits: usize,
  labels: usize,
  rows: i32,
  width: i32,
  positiveWeight: f32,
): void {
  const size = rows * width;
  const zero = f32x4.splat(0);
  const one = ONE;
  for (let i = 0; i < size; i += 4) {
    const label = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(labels + i)));
    const positive = i32x4.gt_s(label, zero);
    const ignored = i32x4.lt_s(label, zero);
    const weight = v128.bitselect(f32x4.splat(positiveWeight), one, positive);
    // The loss is softplus(margin), where the margin is the logit with its sign flipped for label 1.
    const flip = i32x4.shl(positive, 31);
    const margin = v128.xor(get(logits, i), flip);
    const small = exp(f32x4.neg(f32x4.abs(margin)));
    const loss = f32x4.add(f32x4.pmax(margin, zero), log1p(small));
    const slope = f32x4.div(v128.bitselect(one, small, f32x4.gt(margin, zero)), f32x4.add(one, small));
    put(terms, i, size, v128.andnot(f32x4.mul(loss, weight), ignored));
    put(slopes, i, size, v128.andnot(flush(v128.xor(f32x4.mul(slope, weight), flip)), ignored));
  }
  for (let row = 0; row < rows; row++) {
    let sum: f32 = 0;
    for (let i = 0; i < width; i++) sum += load<f32>(at(terms, row * width + i));
    store<f32>(at(out, row), sum);
  }
}
