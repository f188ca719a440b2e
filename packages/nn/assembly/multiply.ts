import { flush } from './elementary';
import { at, fma, get, inside, put, total } from './lanes';

/** out = a * b, added to what is there if `add`. */
export function multiply(out: usize, a: usize, b: usize, size: i32, add: bool): void {
  for (let i = 0; i < size; i += 4) {
    const product = flush(f32x4.mul(get(a, i), get(b, i)));
    put(out, i, size, add ? f32x4.add(product, get(out, i)) : product);
  }
}

/** out[r] = a[r] * scales[r], added to what is there if `add`. */
export function scaleRows(out: usize, a: usize, scales: usize, rows: i32, width: i32, add: bool): void {
  for (let row = 0; row < rows; row++) {
    const scale = v128.load32_splat(at(scales, row));
    const target = at(out, row * width);
    for (let i = 0; i < width; i += 4) {
      const product = flush(f32x4.mul(get(a, row * width + i), scale));
      put(target, i, width, add ? f32x4.add(product, get(target, i)) : product);
    }
  }
}

/** A dot product, still spread over the lanes. Two sums halve the wait on each. */
export function products(a: usize, b: usize, size: i32): v128 {
  let even = f32x4.splat(0);
  let odd = even;
  let i = 0;
  for (; i + 8 <= size; i += 8) {
    even = fma(get(a, i), get(b, i), even);
    odd = fma(v128.load(at(a, i), 16), v128.load(at(b, i), 16), odd);
  }
  for (; i < size; i += 4) even = f32x4.add(even, v128.and(f32x4.mul(get(a, i), get(b, i)), inside(i, size)));
  return f32x4.add(even, odd);
}

export function dot(a: usize, b: usize, size: i32): f32 {
  return total(products(a, b, size));
}

/** out[r] += a[r] · b[r] */
export function dotRows(out: usize, a: usize, b: usize, rows: i32, width: i32): void {
  for (let row = 0; row < rows; row++) {
    store<f32>(at(out, row), load<f32>(at(out, row)) + dot(at(a, row * width), at(b, row * width), width));
  }
}
