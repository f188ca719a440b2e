import { tf } from '#tfjs';
import { currentDevice, type Device } from './backend.js';
import { offset } from './fused-op.js';
import { Recording } from './recording.js';
import { constant, read, scope, type Tensor } from './tensor.js';
import type { Address } from './tfjs-internals.js';

/** The objective is the sum of every value of every term, times that term's scale. */
export type Objective = () => { term: Tensor; scale: number }[];

export interface Differentiated {
  /** Each term's values. */
  values: Float32Array[];
  /** The sources' gradients, one after another. */
  gradient: Float32Array;
}

/** The values of `run()`, and the gradient of their sum for each source, on any backend. */
export function gradients(
  run: () => Tensor,
  sources: Tensor[],
): { value: Float32Array; gradients: Float32Array[] } {
  const objective: Objective = () => [{ term: run(), scale: 1 }];
  const device = currentDevice();
  const { values, gradient } = !device
    ? differentiatePlain(objective, sources)
    : scope(() => {
        const sum = constant(new Float32Array(totalSize(sources)), totalSize(sources), 1);
        const terms = differentiateInto(device, objective, sources, device.heap.address(sum.dataId));
        return { values: terms, gradient: read(sum) };
      });
  let end = 0;
  return { value: values[0], gradients: sources.map((source) => gradient.slice(end, (end += source.size))) };
}

export function totalSize(tensors: Tensor[]): number {
  return tensors.reduce((size, x) => size + x.size, 0);
}

/** Adds the sources' gradients, one after another, at `gradient`, and returns each term's values. */
export function differentiateInto(
  device: Device,
  objective: Objective,
  sources: Tensor[],
  gradient: Address,
): Float32Array[] {
  const recording = new Recording(device);
  for (const source of sources) {
    recording.watch(source, gradient);
    gradient = offset(gradient, source.size);
  }
  try {
    let values: Float32Array[] = [];
    scope(() => {
      values = recording.forward(objective).map(({ term, scale }) => {
        const address = recording.gradient(term);
        const seed = device.heap.floats(address, address && term.size);
        for (let i = 0; i < seed.length; i++) seed[i] += scale;
        return read(term);
      });
      recording.backward();
    });
    return values;
  } finally {
    recording.dispose();
  }
}

/** The same through tfjs's own backpropagation, for other backends. */
export function differentiatePlain(objective: Objective, sources: Tensor[]): Differentiated {
  const result: Differentiated = { values: [], gradient: new Float32Array(totalSize(sources)) };
  scope(() => {
    const sum = (): Tensor => {
      const terms = objective();
      result.values = terms.map(({ term }) => read(term));
      const filled = terms.filter(({ term }) => term.size > 0);
      return filled.reduce(
        (all, { term, scale }) => tf.add(all, tf.mul(tf.sum(term), scale)),
        tf.zeros([1, 1]) as Tensor,
      );
    };
    const { grads } = tf.engine().gradients(sum, sources, undefined, true);
    let start = 0;
    sources.forEach((source, i) => {
      if (grads[i] && source.size > 0) result.gradient.set(grads[i].dataSync(), start);
      start += source.size;
    });
  });
  return result;
}
