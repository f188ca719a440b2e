import type { Trainable } from '@edgewise/nn';

/** How to build a model with its data, here and again in each worker. */
export interface TrainingJob {
  /** The URL of a module. */
  module: URL | string;
  /** Its export that turns `input` into a Trainable, the same one every time. */
  factory: string;
  /** Anything that `structuredClone` can copy. */
  input: unknown;
}

export async function buildTrainable({ module, factory, input }: TrainingJob): Promise<Trainable> {
  const exported = (await import(String(module)))[factory];
  if (typeof exported !== 'function')
    throw new TypeError(`${String(module)} exports no function ${factory}.`);
  return exported(input);
}
