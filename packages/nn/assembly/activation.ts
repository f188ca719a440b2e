import { flush, ONE, sigmoid, tanh } from './elementary';
import { at, get, put } from './lanes';

// The codes are those of src/activation.ts; 0 is none.
export const RELU = 1;
export const TANH = 2;
export const SIGMOID = 3;

export function relu(x: v128): v128 {
  return f32x4.pmax(x, f32x4.splat(0));
}

/** In place. */
export function activate(x: usize, size: i32, activation: i32): void {
  let i = 0;
  if (activation == RELU) for (; i + 4 <= size; i += 4) v128.store(at(x, i), relu(get(x, i)));
  else if (activation == TANH) for (; i + 4 <= size; i += 4) v128.store(at(x, i), tanh(get(x, i)));
  else if (activation == SIGMOID) for (; i + 4 <= size; i += 4) v128.store(at(x, i), sigmoid(get(x, i)));
  else return;
  if (i == size) return;
  const last = get(x, i);
  put(x, i, size, activation == RELU ? relu(last) : activation == TANH ? tanh(last) : sigmoid(last));
}

/** The gradient of an activation's input, from that of its output `y`. */
export function through(activation: i32, gradient: v128, y: v128): v128 {
  if (activation == RELU) return v128.and(gradient, f32x4.gt(y, f32x4.splat(0)));
  if (activation == TANH) return f32x4.sub(gradient, f32x4.mul(f32x4.mul(gradient, y), y));
  if (activation == SIGMOID) return f32x4.mul(gradient, f32x4.mul(y, f32x4.sub(ONE, y)));
  return gradient;
}

/** Turns the gradient of an activation's output `y` into that of its input, in place. */
export function activateBackward(gradient: usize, y: usize, size: i32, activation: i32): void {
  if (activation == 0) return;
  let i = 0;
  if (activation == RELU) {
    for (; i + 4 <= size; i += 4) v128.store(at(gradient, i), through(RELU, get(gradient, i), get(y, i)));
  } else if (activation == TANH) {
    for (; i + 4 <= size; i += 4)
      v128.store(at(gradient, i), flush(through(TANH, get(gradient, i), get(y, i))));
  }
  for (; i < size; i += 4) put(gradient, i, size, flush(through(activation, get(gradient, i), get(y, i))));
}
