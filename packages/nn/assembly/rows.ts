import { addRow, addTo, at, copyRow, get, put } from './lanes';

export function fill(out: usize, size: i32, value: f32): void {
  if (value == 0) memory.fill(out, 0, (<usize>size) << 2);
  else for (let i = 0; i < size; i += 4) put(out, i, size, f32x4.splat(value));
}

export function copy(out: usize, x: usize, size: i32): void {
  memory.copy(out, x, (<usize>size) << 2);
}

/** out += x */
export function add(out: usize, x: usize, size: i32): void {
  addRow(out, out, x, size);
}

/** The position of the first index outside [least, limit), or -1. */
export function firstOutside(index: usize, count: i32, least: i32, limit: i32): i32 {
  const low = i32x4.splat(least);
  const span = i32x4.splat(limit - least);
  let i = 0;
  while (i + 4 <= count && i32x4.all_true(i32x4.lt_u(i32x4.sub(get(index, i), low), span))) i += 4;
  for (; i < count; i++) if (<u32>(load<i32>(at(index, i)) - least) >= <u32>(limit - least)) return i;
  return -1;
}

/** out[r] = start[r] + table[index[r]]. `start` is as in `matmul`; index -1 is a row of zeros. */
export function gatherRows(
  out: usize,
  start: usize,
  startStride: i32,
  table: usize,
  index: usize,
  rows: i32,
  width: i32,
): void {
  for (let row = 0; row < rows; row++) {
    const chosen = index ? load<i32>(at(index, row)) : row;
    const target = at(out, row * width);
    const base = at(start, row * startStride);
    const source = at(table, chosen * width);
    if (chosen >= 0 && start) addRow(target, base, source, width);
    else if (chosen >= 0 || start) copyRow(target, start ? base : source, width);
    else for (let i = 0; i < width; i += 4) put(target, i, width, f32x4.splat(0));
  }
}

/** table[index[r]] += x[r], skipping index -1. */
export function scatterRows(table: usize, x: usize, index: usize, rows: i32, width: i32): void {
  for (let row = 0; row < rows; row++) {
    const chosen = load<i32>(at(index, row));
    if (chosen < 0) continue;
    const target = at(table, chosen * width);
    addRow(target, target, at(x, row * width), width);
  }
}

/** out[1, width] += the sum of x's rows. */
export function sumRows(out: usize, x: usize, rows: i32, width: i32): void {
  for (let column = 0; column < width; column += 4) {
    let even = f32x4.splat(0);
    let odd = f32x4.splat(0);
    let row = 0;
    for (; row + 1 < rows; row += 2) {
      even = f32x4.add(even, get(x, row * width + column));
      odd = f32x4.add(odd, get(x, (row + 1) * width + column));
    }
    if (row < rows) even = f32x4.add(even, get(x, row * width + column));
    addTo(out, column, width, f32x4.add(even, odd));
  }
}
