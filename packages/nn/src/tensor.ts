import type { Tensor2D } from '@tensorflow/tfjs-core';
import { tf } from '#tfjs';
import { currentDevice } from './backend.js';
import { Recording } from './recording.js';
import { isTapeOn } from './tfjs-internals.js';

/** Every tensor is a float32 matrix. */
export type Tensor = Tensor2D;

/** Frees every tensor made inside but those returned. It is safe inside a loss. */
export function scope<T>(run: () => T): T {
  let result!: T;
  // tidy would search the result itself, and it visits every number of a typed array.
  tf.tidy(() => tensorsIn((result = run())));
  return result;
}

function tensorsIn(value: unknown, found: Tensor[] = [], seen: Set<unknown> = new Set()): Tensor[] {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || seen.has(value))
    return found;
  if (value instanceof Promise) throw new TypeError('A scope cannot be async.');
  seen.add(value);
  if (value instanceof tf.Tensor) found.push(value as Tensor);
  else
    for (const inner of value instanceof Map ? value.values() : Object.values(value))
      tensorsIn(inner, found, seen);
  return found;
}

export function constant(values: Float32Array, rows: number, width: number): Tensor {
  if (values.length !== rows * width)
    throw new RangeError(`${values.length} values are not [${rows}, ${width}].`);
  const device = currentDevice();
  if (!device) return tf.tensor2d(values.slice(), [rows, width]);
  const address = device.heap.allocate(values.length);
  device.heap.floats(address, values.length).set(values);
  return device.heap.adopt(address, [rows, width]) as Tensor;
}

export function zeros(rows: number, width: number): Tensor {
  const device = currentDevice();
  if (!device) return tf.zeros([rows, width]);
  const address = device.heap.allocate(rows * width);
  device.kernels.fill(address, rows * width, 0);
  return device.heap.adopt(address, [rows, width]) as Tensor;
}

/** A copy of the values, row after row. No gradient passes through it. */
export function read(x: Tensor): Float32Array {
  if (x.size === 0) return new Float32Array(0);
  const values = x.dataSync<'float32'>();
  return currentDevice() ? values : values.slice();
}

/** The same values under another shape, with no copy. */
export function reshape(x: Tensor, rows: number, width: number): Tensor {
  checkShape('reshape', x.size === rows * width, x);
  const device = currentDevice();
  if (!device || (isTapeOn() && !Recording.active())) return tf.reshape(x, [rows, width]);
  return device.heap.alias(x, [rows, width]) as Tensor;
}

/** Kernels trust their sizes, so each op checks them first. */
export function checkShape(op: string, fits: boolean, ...tensors: (Tensor | undefined)[]): void {
  if (fits) return;
  const shapes = tensors.flatMap((x) => (x ? [`[${x.shape.join(', ')}]`] : []));
  throw new RangeError(`The sizes given to ${op} do not fit together: ${shapes.join(', ')}.`);
}

/** Offsets rise from 0 to `size`: [0, 2, 2, 5] cuts five entries into segments of 2, 0 and 3. */
export function checkOffsets(op: string, offsets: Int32Array, size: number): void {
  let fits = offsets[0] === 0 && offsets[offsets.length - 1] === size;
  for (let i = 1; i < offsets.length; i++) fits &&= offsets[i - 1] <= offsets[i];
  if (!fits) throw new RangeError(`The offsets given to ${op} must rise from 0 to ${size}.`);
}
