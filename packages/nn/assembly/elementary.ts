import { fma } from './lanes';

// V8 rebuilds a constant vector in three instructions at every use in a loop, and loads a global in one.
let TINY = f32x4.splat(0);
let HALF = f32x4.splat(0);
export let ONE = f32x4.splat(0);
export let TWO = f32x4.splat(0);
let TANH_HIGH = f32x4.splat(0);
let TANH_LOW = f32x4.splat(0);
// tanh's numerator and denominator.
let P1 = f32x4.splat(0);
let P2 = f32x4.splat(0);
let P3 = f32x4.splat(0);
let P4 = f32x4.splat(0);
let Q1 = f32x4.splat(0);
let Q2 = f32x4.splat(0);
let Q3 = f32x4.splat(0);
let Q4 = f32x4.splat(0);
// The range reduction and series of e^x.
let EXP_LOW = f32x4.splat(0);
let LOG2_E = f32x4.splat(0);
let ROUNDER = f32x4.splat(0);
let LN2_MOST = f32x4.splat(0);
let LN2_REST = f32x4.splat(0);
let E3 = f32x4.splat(0);
let E4 = f32x4.splat(0);
let E5 = f32x4.splat(0);
let E6 = f32x4.splat(0);
// The series of 2 atanh(x).
let L1 = f32x4.splat(0);
let L2 = f32x4.splat(0);
let L3 = f32x4.splat(0);
let L4 = f32x4.splat(0);
let L5 = f32x4.splat(0);

/** Call it once, before any other kernel. */
export function setConstants(): void {
  TINY = f32x4.splat(1e-18);
  HALF = f32x4.splat(0.5);
  ONE = f32x4.splat(1);
  TWO = f32x4.splat(2);
  TANH_HIGH = f32x4.splat(7.9);
  TANH_LOW = f32x4.splat(-7.9);
  P1 = f32x4.splat(1.34498578e-1);
  P2 = f32x4.splat(3.57808125e-3);
  P3 = f32x4.splat(2.20080114e-5);
  P4 = f32x4.splat(1.54061015e-8);
  Q1 = f32x4.splat(4.67831863e-1);
  Q2 = f32x4.splat(2.61887853e-2);
  Q3 = f32x4.splat(3.42215176e-4);
  Q4 = f32x4.splat(8.5900108e-7);
  EXP_LOW = f32x4.splat(-60);
  LOG2_E = f32x4.splat(1.44269504);
  ROUNDER = f32x4.splat(12582912);
  LN2_MOST = f32x4.splat(-0.693359375);
  LN2_REST = f32x4.splat(2.1219444e-4);
  E3 = f32x4.splat(1.0 / 6);
  E4 = f32x4.splat(1.0 / 24);
  E5 = f32x4.splat(1.0 / 120);
  E6 = f32x4.splat(1.0 / 720);
  L1 = f32x4.splat(2.0 / 3);
  L2 = f32x4.splat(2.0 / 5);
  L3 = f32x4.splat(2.0 / 7);
  L4 = f32x4.splat(2.0 / 9);
  L5 = f32x4.splat(2.0 / 11);
}

/** WebAssembly cannot flush denormals, which are slow on many CPUs, so values are cut off well above them. */
export function flush(value: v128): v128 {
  return v128.andnot(value, f32x4.lt(f32x4.abs(value), TINY));
}

/** A minimax rational fit on [-7.9, 7.9], as close as float32 allows. NaN stays NaN. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmax(f32x4.pmin(value, TANH_HIGH), TANH_LOW);
  const square = f32x4.mul(x, x);
  let above = fma(square, P4, P3);
  above = fma(above, square, P2);
  above = fma(above, square, P1);
  above = fma(above, square, ONE);
  let below = fma(square, Q4, Q3);
  below = fma(below, square, Q2);
  below = fma(below, square, Q1);
  below = fma(below, square, ONE);
  return f32x4.div(f32x4.mul(above, x), below);
}

export function sigmoid(x: v128): v128 {
  return fma(tanh(f32x4.mul(x, HALF)), HALF, HALF);
}

/** e^x for x <= 60, as 2^n * e^r with |r| <= ln(2)/2. It stops at e^-60, far above the denormals. */
export function exp(value: v128): v128 {
  const x = f32x4.pmax(value, EXP_LOW);
  // Adding 1.5 * 2^23 rounds to a whole number and leaves it in the low bits.
  const shifted = fma(x, LOG2_E, ROUNDER);
  const n = f32x4.sub(shifted, ROUNDER);
  const r = fma(n, LN2_REST, fma(n, LN2_MOST, x));
  let series = fma(r, E6, E5);
  series = fma(series, r, E4);
  series = fma(series, r, E3);
  series = fma(series, r, HALF);
  series = fma(series, r, ONE);
  series = fma(series, r, ONE);
  return f32x4.mul(series, i32x4.add(i32x4.shl(shifted, 23), ONE));
}

/** ln(1 + x) for x in [0, 1], as 2 atanh(x / (2 + x)). */
export function log1p(x: v128): v128 {
  const s = f32x4.div(x, f32x4.add(x, TWO));
  const square = flush(f32x4.mul(flush(s), s));
  let series = fma(square, L5, L4);
  series = fma(series, square, L3);
  series = fma(series, square, L2);
  series = fma(series, square, L1);
  return f32x4.mul(fma(series, square, TWO), s);
}
