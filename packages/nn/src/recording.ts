import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '#tfjs';
import type { Device } from './backend.js';
import {
  isActiveTape,
  isTapeOn,
  withTape,
  type Address,
  type DataId,
  type TapeNode,
} from './tfjs-internals.js';

/** What the backward pass holds for one tensor's values. */
interface Slot {
  needsGradient: boolean;
  retained: boolean;
  /** Made at its first use, and freed once it has been passed on. */
  gradient: Address;
  /** A source's gradient is the caller's memory. */
  borrowed: boolean;
  transposed: Address;
}

/** A fused op that has run. */
export interface Step {
  output: Tensor;
  backward(outGradient: Address): void;
  free(): void;
}

let current: Recording | undefined;

/**
 * One forward and backward pass on the wasm backend. tfjs's own walk of its tape copies every saved tensor
 * and allocates a sum at every fan-out. Here fused ops add into one buffer per tensor, and stock ops, which
 * tfjs records as usual, still use their registered gradients.
 */
export class Recording {
  private readonly slots = new Map<DataId, Slot>();
  private readonly steps: (Step | TapeNode)[] = [];
  private readonly tape: TapeNode[] = [];

  constructor(private readonly device: Device) {}

  /** The recording that an op called now belongs to. */
  static active(): Recording | undefined {
    return current && isTapeOn() && isActiveTape(current.tape) ? current : undefined;
  }

  /** Asks for x's gradient to be added at `gradient`. */
  watch(x: Tensor, gradient: Address): void {
    Object.assign(this.slot(x), { needsGradient: true, gradient, borrowed: true });
  }

  forward<T>(run: () => T): T {
    const outer = current;
    // oxlint-disable-next-line typescript/no-this-alias
    current = this;
    try {
      return withTape(this.tape, run);
    } finally {
      current = outer;
      this.takeStockOps();
    }
  }

  /** Whether any gradient would reach these inputs. */
  follows(inputs: Tensor[]): boolean {
    this.takeStockOps();
    for (const input of inputs) if (this.slots.get(input.dataId)?.needsGradient) return true;
    return false;
  }

  add(inputs: Tensor[], step: Step): void {
    for (const input of inputs) this.retain(input);
    this.retain(step.output).needsGradient = true;
    this.steps.push(step);
  }

  /** Where to add to x's gradient, or 0 if nothing needs it. */
  gradient(x: Tensor): Address {
    const slot = this.slots.get(x.dataId);
    if (!slot?.needsGradient) return 0;
    if (slot.gradient === 0) {
      slot.gradient = this.device.heap.allocate(x.size);
      this.device.kernels.fill(slot.gradient, x.size, 0);
    }
    return slot.gradient;
  }

  /** Made once, however many steps use the matrix. */
  transposed(x: Tensor): Address {
    // One set of values may be seen under two shapes, so the tensor is the key.
    const slot = this.slot({ dataId: x });
    if (slot.transposed === 0) {
      const { heap, kernels } = this.device;
      slot.transposed = heap.allocate(x.size);
      kernels.transpose(slot.transposed, heap.address(x.dataId), x.shape[0], x.shape[1]!, false);
    }
    return slot.transposed;
  }

  /** Passes the gradients that were added to the outputs back to the watched tensors. */
  backward(): void {
    for (let i = this.steps.length - 1; i >= 0; i--) {
      const step = this.steps[i];
      if ('kernelName' in step) {
        tf.tidy(() => this.stockBackward(step));
        continue;
      }
      const slot = this.slot(step.output);
      if (slot.gradient === 0) continue;
      step.backward(slot.gradient);
      step.free();
      this.device.heap.free(slot.gradient);
      slot.gradient = 0;
    }
  }

  dispose(): void {
    const { heap } = this.device;
    for (const step of this.steps) {
      if ('kernelName' in step) tf.dispose(step.saved);
      else step.free();
    }
    this.slots.forEach((slot, data) => {
      if (slot.gradient !== 0 && !slot.borrowed) heap.free(slot.gradient);
      if (slot.transposed !== 0) heap.free(slot.transposed);
      if (slot.retained) heap.release(data);
    });
  }

  private slot({ dataId }: { dataId: DataId }): Slot {
    let slot = this.slots.get(dataId);
    if (!slot) {
      slot = { needsGradient: false, retained: false, gradient: 0, borrowed: false, transposed: 0 };
      this.slots.set(dataId, slot);
    }
    return slot;
  }

  private retain(x: Tensor): Slot {
    const slot = this.slot(x);
    if (!slot.retained) this.device.heap.retain(x.dataId);
    slot.retained = true;
    return slot;
  }

  private takeStockOps(): void {
    if (this.tape.length === 0) return;
    for (const node of this.tape.splice(0)) {
      this.steps.push(node);
      if (!this.follows(Object.values(node.inputs))) continue;
      for (const output of node.outputs)
        if (output.dtype === 'float32') this.slot(output).needsGradient = true;
    }
  }

  private stockBackward(node: TapeNode): void {
    // A reshape shares its input's values, and so its gradient.
    if (Object.values(node.inputs).some((input) => input.dataId === node.outputs[0].dataId)) return;
    const { heap, kernels } = this.device;
    const outGradients = node.outputs.map((output) => {
      const slot = this.slot(output);
      const address = slot.gradient;
      slot.gradient = 0;
      return address === 0 ? null : heap.adopt(address, output.shape);
    });
    if (outGradients.every((gradient) => gradient === null)) return;
    const gradients = node.gradient?.(outGradients);
    for (const [name, input] of Object.entries(node.inputs)) {
      const sum = this.gradient(input);
      if (sum === 0) continue;
      const gradient = gradients?.[name]?.();
      if (gradient?.size !== input.size || gradient.dtype !== 'float32') {
        throw new Error(`TensorFlow.js has no gradient for input ${name} of ${node.kernelName}.`);
      }
      kernels.add(sum, heap.address(gradient.dataId), input.size);
    }
  }
}
