import { at, get, put } from './lanes';

/** hidden[p] = source[from[p]] + target[to[p]] */
export function sumPairs(
  hidden: usize,
  source: usize,
  target: usize,
  from: usize,
  to: usize,
  pairs: i32,
  width: i32,
): void {
  for (let pair = 0; pair < pairs; pair++) {
    const row = at(hidden, pair * width);
    const first = at(source, load<i32>(at(from, pair)) * width);
    const second = at(target, load<i32>(at(to, pair)) * width);
    for (let i = 0; i < width; i += 4) put(row, i, width, f32x4.add(get(first, i), get(second, i)));
  }
}
