// Addresses are in bytes; sizes and strides are in floats. A kernel may read up to three floats past the
// end of a row, which is harmless, but it never writes there.

/** a * b + c, in one instruction where relaxed SIMD is on. */
export function fma(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

export function at(address: usize, floats: i32): usize {
  return address + ((<usize>floats) << 2);
}

export function get(address: usize, floats: i32): v128 {
  return v128.load(at(address, floats));
}

/** Stores at `column`, leaving out the lanes at or past `width`. */
export function put(row: usize, column: i32, width: i32, value: v128): void {
  const address = at(row, column);
  const left = width - column;
  if (left >= 4) v128.store(address, value);
  else if (left == 1) v128.store32_lane(address, value, 0);
  else {
    v128.store64_lane(address, value, 0);
    if (left == 3) v128.store32_lane(address, value, 2, 8);
  }
}

export function addTo(row: usize, column: i32, width: i32, value: v128): void {
  put(row, column, width, f32x4.add(get(row, column), value));
}

/** All ones in the lanes that lie before `width`. */
export function inside(column: i32, width: i32): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(width - column));
}

export function total(value: v128): f32 {
  return (
    f32x4.extract_lane(value, 0) +
    f32x4.extract_lane(value, 1) +
    (f32x4.extract_lane(value, 2) + f32x4.extract_lane(value, 3))
  );
}

/** WebAssembly cannot flush denormals, which are slow on many CPUs, so values are cut off well above them. */
export function flush(value: v128): v128 {
  return v128.andnot(value, f32x4.lt(f32x4.abs(value), f32x4.splat(1e-18)));
}

/** A minimax rational fit on [-7.9, 7.9], as close as float32 allows. NaN stays NaN. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmax(f32x4.pmin(value, f32x4.splat(7.9)), f32x4.splat(-7.9));
  const square = f32x4.mul(x, x);
  let above = fma(square, f32x4.splat(1.54061015e-8), f32x4.splat(2.20080114e-5));
  above = fma(above, square, f32x4.splat(3.57808125e-3));
  above = fma(above, square, f32x4.splat(1.34498578e-1));
  above = fma(above, square, f32x4.splat(1));
  let below = fma(square, f32x4.splat(8.5900108e-7), f32x4.splat(3.42215176e-4));
  below = fma(below, square, f32x4.splat(2.61887853e-2));
  below = fma(below, square, f32x4.splat(4.67831863e-1));
  below = fma(below, square, f32x4.splat(1));
  return f32x4.div(f32x4.mul(above, x), below);
}

export function sigmoid(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return fma(tanh(f32x4.mul(x, half)), half, half);
}

/** e^x for x <= 0, as 2^n * e^r with |r| <= ln(2)/2. It stops at e^-60, far above the denormals. */
export function expOfNegative(value: v128): v128 {
  const x = f32x4.pmax(value, f32x4.splat(-60));
  // Adding 1.5 * 2^23 rounds to a whole number and leaves it in the low bits.
  const shifted = fma(x, f32x4.splat(1.44269504), f32x4.splat(12582912));
  const n = f32x4.sub(shifted, f32x4.splat(12582912));
  const r = fma(n, f32x4.splat(2.1219444e-4), fma(n, f32x4.splat(-0.693359375), x));
  let series = fma(r, f32x4.splat(1.0 / 720), f32x4.splat(1.0 / 120));
  series = fma(series, r, f32x4.splat(1.0 / 24));
  series = fma(series, r, f32x4.splat(1.0 / 6));
  series = fma(series, r, f32x4.splat(0.5));
  series = fma(series, r, f32x4.splat(1));
  series = fma(series, r, f32x4.splat(1));
  return f32x4.mul(series, i32x4.add(i32x4.shl(shifted, 23), f32x4.splat(1)));
}

/** ln(1 + x) for x in [0, 1], as 2 atanh(x / (2 + x)). */
export function log1p(x: v128): v128 {
  const s = f32x4.div(x, f32x4.add(x, f32x4.splat(2)));
  const square = flush(f32x4.mul(flush(s), s));
  let series = fma(square, f32x4.splat(2.0 / 11), f32x4.splat(2.0 / 9));
  series = fma(series, square, f32x4.splat(2.0 / 7));
  series = fma(series, square, f32x4.splat(2.0 / 5));
  series = fma(series, square, f32x4.splat(2.0 / 3));
  return f32x4.mul(fma(series, square, f32x4.splat(2)), s);
}
