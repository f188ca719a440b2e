import { flush, get, put, sigmoid, tanh } from './lanes';

// The codes are those of src/activation.ts; 0 is none.
const RELU = 1;
const TANH = 2;
const SIGMOID = 3;

/** In place. */
export function activate(x: usize, size: i32, activation: i32): void {
  if (activation == RELU) {
    for (let i = 0; i < size; i += 4) put(x, i, size, f32x4.pmax(get(x, i), f32x4.splat(0)));
  } else if (activation == TANH) {
    for (let i = 0; i < size; i += 4) put(x, i, size, tanh(get(x, i)));
  } else if (activation == SIGMOID) {
    for (let i = 0; i < size; i += 4) put(x, i, size, sigmoid(get(x, i)));
  }
}

/** Turns the gradient of an activation's output `y` into that of its input, in place. */
export function activateBackward(gradient: usize, y: usize, size: i32, activation: i32): void {
  const one = f32x4.splat(1);
  if (activation == RELU) {
    for (let i = 0; i < size; i += 4) {
      put(gradient, i, size, v128.and(get(gradient, i), f32x4.gt(get(y, i), f32x4.splat(0))));
    }
  } else if (activation == TANH) {
    for (let i = 0; i < size; i += 4) {
      const value = get(y, i);
      put(gradient, i, size, flush(f32x4.mul(get(gradient, i), f32x4.sub(one, f32x4.mul(value, value)))));
    }
  } else if (activation == SIGMOID) {
    for (let i = 0; i < size; i += 4) {
      const value = get(y, i);
      put(gradient, i, size, flush(f32x4.mul(get(gradient, i), f32x4.mul(value, f32x4.sub(one, value)))));
    }
  }
}
