import { exp, flush } from './elementary';
import { addTo, at, get, inside, put, total } from './lanes';
import { dot } from './multiply';

/** The host's Math.log. AssemblyScript's own needs tables, and this module has no memory of its own. */
declare function log(x: f64): f64;

/** Writes the softmax of x[size], which may be `out` itself, and returns the log of the summed exponentials. */
function softmax(out: usize, x: usize, size: i32): f64 {
  let peaks = v128.load32_splat(x);
  for (let i = 0; i < size; i += 4)
    peaks = f32x4.pmax(peaks, v128.bitselect(get(x, i), peaks, inside(i, size)));
  peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
  peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 1, 0, 3, 2));
  let sums = f32x4.splat(0);
  for (let i = 0; i < size; i += 4) {
    const value = v128.and(flush(exp(f32x4.sub(get(x, i), peaks))), inside(i, size));
    sums = f32x4.add(sums, value);
    put(out, i, size, value);
  }
  const sum = total(sums);
  for (let i = 0; i < size; i += 4) put(out, i, size, f32x4.mul(get(out, i), f32x4.splat(1 / sum)));
  return <f64>f32x4.extract_lane(peaks, 0) + (sum == 1 ? 0 : log(sum));
}

export function segmentSoftmax(out: usize, scores: usize, offsets: usize, segments: i32): void {
  for (let segment = 0; segment < segments; segment++) {
    const first = load<i32>(at(offsets, segment));
    const size = load<i32>(at(offsets, segment + 1)) - first;
    if (size > 0) softmax(at(out, first), at(scores, first), size);
  }
}

export function segmentSoftmaxBackward(
  scoresGradient: usize,
  outGradient: usize,
  out: usize,
  offsets: usize,
  segments: i32,
): void {
  for (let segment = 0; segment < segments; segment++) {
    const first = load<i32>(at(offsets, segment));
    const size = load<i32>(at(offsets, segment + 1)) - first;
    const mean = f32x4.splat(dot(at(outGradient, first), at(out, first), size));
    for (let i = 0; i < size; i += 4) {
      const gradient = f32x4.mul(get(out, first + i), f32x4.sub(get(outGradient, first + i), mean));
      addTo(at(scoresGradient, first), i, size, flush(gradient));
    }
  }
}

/** `slopes` receives each logit's derivative. `spare` has room for the longest segment. */
export function softmaxCrossEntropy(
  out: usize,
  slopes: usize,
  spare: usize,
  logits: usize,
  offsets: usize,
  right: usize,
  segments: i32,
): void {
  for (let segment = 0; segment < segments; segment++) {
    const first = load<i32>(at(offsets, segment));
    const end = load<i32>(at(offsets, segment + 1));
    let marked = 0;
    for (let i = first; i < end; i++)
      if (load<u8>(right + i)) store<f32>(at(spare, marked++), load<f32>(at(logits, i)));
    if (marked == 0) {
      store<f32>(at(out, segment), 0);
      memory.fill(at(slopes, first), 0, (<usize>(end - first)) << 2);
      continue;
    }
    const loss = softmax(at(slopes, first), at(logits, first), end - first) - softmax(spare, spare, marked);
    store<f32>(at(out, segment), <f32>loss);
    for (let i = first, next = 0; next < marked; i++) {
      if (load<u8>(right + i))
        store<f32>(at(slopes, i), load<f32>(at(slopes, i)) - load<f32>(at(spare, next++)));
    }
  }
}

export function softmaxCrossEntropyBackward(
  logitsGradient: usize,
  outGradient: usize,
  slopes: usize,
  offsets: usize,
  segments: i32,
): void {
  for (let segment = 0; segment < segments; segment++) {
    const first = load<i32>(at(offsets, segment));
    const size = load<i32>(at(offsets, segment + 1)) - first;
    const scale = v128.load32_splat(at(outGradient, segment));
    for (let i = 0; i < size; i += 4) {
      addTo(at(logitsGradient, first), i, size, flush(f32x4.mul(get(slopes, first + i), scale)));
    }
  }
}
