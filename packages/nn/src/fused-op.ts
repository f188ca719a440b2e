import { tf } from '#tfjs';
import { currentDevice, type Device } from './backend.js';
import type { Kernels } from './kernel-builds.js';
import { Recording } from './recording.js';
import { zeros, type Tensor } from './tensor.js';
import { addToTape, isTapeOn, type Address } from './tfjs-internals.js';

/** Adds to the inputs' gradients. It runs at most once, and may overwrite `outGradient`. */
export type Backward = (outGradient: Address) => void;

export interface FusedOp {
  /** Every tensor that the op reads. */
  inputs: (Tensor | undefined)[];
  shape: [rows: number, width: number];
  /** How many values it handles, where the output's size would mislead. */
  work?: number;
  /** The definition, in stock tfjs ops. Other backends run it, and tests hold the kernel to it. */
  plain(): Tensor;
  /** Writes every value of `out`, which is never empty and starts as garbage. */
  kernel(out: Address, call: KernelCall): Backward;
}

/** A count of fused ops and the values that they make. Unlike a time, it is the same on every machine. */
export interface Work {
  ops: number;
  values: number;
}

/** In a matrix product, about this many multiplications take as long as any other op spends on one value. */
export const PRODUCTS_PER_VALUE = 8;

const tally: Work = { ops: 0, values: 0 };

export function measureWork(run: () => void): Work {
  const before = { ...tally };
  run();
  return { ops: tally.ops - before.ops, values: tally.values - before.values };
}

/** Runs an op, and records it if a gradient is being taken. `multiply.ts` is a short example. */
export function fused(op: FusedOp): Tensor {
  const [rows, width] = op.shape;
  if (rows * width === 0) return zeros(rows, width);
  const device = currentDevice();
  if (!device) return op.plain();

  const inputs = op.inputs.filter((input) => input !== undefined);
  for (const input of inputs) {
    if (input.isDisposed || input.dtype !== 'float32')
      throw new TypeError('An op needs live float32 tensors.');
  }
  tally.ops++;
  tally.values += op.work ?? rows * width;
  const out = device.heap.allocate(rows * width);
  const output = device.heap.adopt(out, op.shape) as Tensor;
  const active = Recording.active();
  const recording = active?.follows(inputs) ? active : undefined;
  const call = new KernelCall(device, recording);
  try {
    const backward = op.kernel(out, call);
    call.freeTemporaries();
    if (recording) recording.add(inputs, { output, backward, free: () => call.free() });
    else call.free();
  } catch (error) {
    call.free();
    output.dispose();
    throw error;
  }
  if (!active && isTapeOn()) recordForTfjs(device, op, inputs, output);
  return output;
}

/** Under `tf.grad` and its kin, the op runs again in a recording of its own when its gradient is asked for. */
function recordForTfjs(device: Device, op: FusedOp, inputs: Tensor[], output: Tensor): void {
  const { heap, kernels } = device;
  const distinct = [...new Map(inputs.map((input) => [input.dataId, input])).values()];
  addToTape({
    kernelName: 'Fused',
    inputs: Object.fromEntries(distinct.entries()),
    outputs: [output],
    saved: distinct.map((input) => tf.keep(heap.alias(input, input.shape))),
    gradient([outGradient]) {
      const gradients = distinct.map((input) => zeros(...input.shape));
      const recording = new Recording(device);
      const call = new KernelCall(device, recording);
      try {
        distinct.forEach((input, i) => recording.watch(input, call.address(gradients[i])));
        const copy = call.keep(output.size);
        kernels.copy(copy, heap.address(outGradient!.dataId), output.size);
        op.kernel(call.keep(output.size), call)(copy);
      } finally {
        call.free();
        recording.dispose();
      }
      return Object.fromEntries(gradients.map((gradient, i) => [i, () => gradient]));
    },
  });
}

/** What an op's kernel binding may use. Memory from here is freed for it. */
export class KernelCall {
  readonly kernels: Kernels;
  private readonly kept: Address[] = [];
  private readonly temporaries: Address[] = [];

  constructor(
    private readonly device: Device,
    private readonly recording: Recording | undefined,
  ) {
    this.kernels = device.kernels;
  }

  /** False when the backward function will never run, so nothing need be kept for it. */
  get recorded(): boolean {
    return this.recording !== undefined;
  }

  /** Where an input's values are, or 0 for no tensor. */
  address(x: Tensor | undefined): Address {
    return x ? this.device.heap.address(x.dataId) : 0;
  }

  /** In the backward function: where to add to an input's gradient, or 0 if nothing needs it. */
  gradient(x: Tensor | undefined): Address {
    return x ? this.recording!.gradient(x) : 0;
  }

  /** In the backward function: an input's transpose. */
  transposed(x: Tensor): Address {
    return this.recording!.transposed(x);
  }

  /** Uncleared room that lasts until the backward function has run. */
  keep(floats: number): Address {
    const address = this.device.heap.allocate(floats);
    this.kept.push(address);
    return address;
  }

  /** Uncleared room that lasts until the forward or backward function returns. */
  temporary(floats: number): Address {
    const address = this.device.heap.allocate(floats);
    this.temporaries.push(address);
    return address;
  }

  /** Temporary room, filled with zeros. */
  cleared(floats: number): Address {
    const address = this.temporary(floats);
    this.kernels.fill(address, floats, 0);
    return address;
  }

  /** A kept copy of an array. */
  upload(values: Int32Array | Int8Array | Uint8Array): Address {
    const address = this.keep(Math.ceil(values.byteLength / 4));
    this.device.heap.write(address, values);
    return address;
  }

  /** A kept copy of indices that are checked to lie in [least, limit), or 0 for no indices. */
  indices(index: Int32Array | undefined, limit: number, least: number = 0): Address {
    if (!index) return 0;
    const address = this.keep(index.length);
    this.device.heap.write(address, index);
    const bad = this.kernels.firstOutside(address, index.length, least, limit);
    if (bad >= 0) throw new RangeError(`Index ${index[bad]}, at position ${bad}, is outside ${limit} rows.`);
    return address;
  }

  freeTemporaries(): void {
    while (this.temporaries.length > 0) this.device.heap.free(this.temporaries.pop()!);
  }

  free(): void {
    this.freeTemporaries();
    while (this.kept.length > 0) this.device.heap.free(this.kept.pop()!);
  }
}

/** The address `floats` further on. No address stays no address. */
export function offset(address: Address, floats: number): Address {
  return address === 0 ? 0 : address + 4 * floats;
}

/** How many rows to take through all of an op's stages at once, so that they stay in cache. */
export const BLOCK_ROWS = 48;
