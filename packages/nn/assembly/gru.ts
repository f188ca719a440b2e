import { flush, sigmoid, tanh, ONE } from './elementary';
import { addTo, at, fma, get, put } from './lanes';

/**
 * A row of `gates` is four parts of `width`. It comes in as state · recurrent in the first three, and
 * leaves as [reset, keep, the third unchanged, candidate]. `state` 0 stands for zeros.
 */
export function gruGates(
  out: usize,
  gates: usize,
  projected: usize,
  state: usize,
  rows: i32,
  width: i32,
): void {
  // Two passes, because one long chain of sigmoid then tanh leaves the CPU waiting.
  for (let row = 0; row < rows; row++) {
    const gate = at(gates, 4 * row * width);
    const input = at(projected, 3 * row * width);
    for (let i = 0; i < 2 * width; i += 4) {
      put(gate, i, 2 * width, sigmoid(f32x4.add(get(input, i), get(gate, i))));
    }
  }
  for (let row = 0; row < rows; row++) {
    const gate = at(gates, 4 * row * width);
    const input = at(projected, (3 * row + 2) * width);
    for (let i = 0; i < width; i += 4) {
      const candidate = tanh(fma(get(gate, i), get(gate, 2 * width + i), get(input, i)));
      const before = state ? get(state, row * width + i) : f32x4.splat(0);
      const after = fma(get(gate, width + i), f32x4.sub(before, candidate), candidate);
      put(at(gate, 3 * width), i, width, candidate);
      put(at(out, row * width), i, width, after);
    }
  }
}

/** Adds to the gradients that are not 0, and writes that of state · recurrent to `productGradient`. */
export function gruGatesBackward(
  productGradient: usize,
  projectedGradient: usize,
  stateGradient: usize,
  outGradient: usize,
  gates: usize,
  state: usize,
  rows: i32,
  width: i32,
): void {
  const one = ONE;
  for (let row = 0; row < rows; row++) {
    const gate = at(gates, 4 * row * width);
    const product = at(productGradient, 3 * row * width);
    const input = at(projectedGradient, 3 * row * width);
    for (let i = 0; i < width; i += 4) {
      const reset = get(gate, i);
      const keep = get(gate, width + i);
      const candidate = get(gate, 3 * width + i);
      const before = state ? get(state, row * width + i) : f32x4.splat(0);
      const gradient = flush(get(outGradient, row * width + i));
      const kept = f32x4.mul(gradient, keep);
      const renewed = f32x4.sub(gradient, kept);
      const ofCandidate = flush(f32x4.mul(renewed, f32x4.sub(one, f32x4.mul(candidate, candidate))));
      const ofKeep = f32x4.mul(f32x4.mul(renewed, keep), f32x4.sub(before, candidate));
      const ofThird = f32x4.mul(ofCandidate, reset);
      const ofReset = f32x4.mul(f32x4.mul(ofThird, get(gate, 2 * width + i)), f32x4.sub(one, reset));
      put(product, i, width, ofReset);
      put(at(product, width), i, width, ofKeep);
      put(at(product, 2 * width), i, width, ofThird);
      if (stateGradient) addTo(at(stateGradient, row * width), i, width, kept);
      if (projectedGradient) {
        addTo(input, i, width, ofReset);
        addTo(at(input, width), i, width, ofKeep);
        addTo(at(input, 2 * width), i, width, ofCandidate);
      }
    }
  }
}
