// Every reach into tfjs's private parts is in this file, and tfjs is pinned to the version that it was written for.
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '#tfjs';

/** A place in the wasm backend's memory, in bytes. It may pass 2 GiB, so never shift it. 0 means none. */
export type Address = number;

/** Names a tensor's values. Tensors that differ only in shape share one. */
export type DataId = object;

/** An op on tfjs's tape. */
export interface TapeNode {
  kernelName: string;
  inputs: Record<string, Tensor>;
  outputs: Tensor[];
  saved: Tensor[];
  gradient?: (outGradients: (Tensor | null)[]) => Record<string, () => Tensor>;
}

interface EmscriptenModule {
  asm: object;
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  tfjs: BackendWasm['wasm']['tfjs'];
  _malloc: (bytes: number) => Address;
  _free: (address: Address) => void;
}

/** Just under half of the address space, which leaves a margin for malloc's own records. */
const HALF = 2 ** 31 - 2 ** 22;

const engine = tf.engine();

/** The wasm backend's memory, which our kernels share. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  private readonly wasm: EmscriptenModule;

  constructor(readonly backend: BackendWasm) {
    this.wasm = backend.wasm as unknown as EmscriptenModule;
    this.memory = Object.values(this.wasm.asm).find((value) => value instanceof WebAssembly.Memory)!;
    guardMalloc(this.wasm);
  }

  allocate(floats: number): Address {
    return this.wasm._malloc(floats * 4);
  }

  free(address: Address): void {
    this.wasm._free(address);
  }

  /** Valid until the next allocation, which may move the memory. */
  floats(address: Address, size: number): Float32Array {
    return this.wasm.HEAPF32.subarray(address / 4, address / 4 + size);
  }

  write(address: Address, values: Int32Array | Int8Array | Uint8Array): void {
    if (values.BYTES_PER_ELEMENT === 4) this.wasm.HEAP32.set(values, address / 4);
    else this.wasm.HEAPU8.set(values, address);
  }

  address(data: DataId): Address {
    return this.backend.getMemoryOffset(data);
  }

  /** A tensor that takes over the memory at `address`. */
  adopt(address: Address, shape: number[]): Tensor {
    return engine.makeTensorFromTensorInfo(this.backend.makeOutput(shape, 'float32', address), this.backend);
  }

  /** The same values under another shape, unseen by the tape. */
  alias(x: Tensor, shape: number[]): Tensor {
    this.retain(x.dataId);
    return engine.makeTensorFromTensorInfo({ dataId: x.dataId, shape, dtype: x.dtype }, this.backend);
  }

  /** Keeps values alive past their tensor's disposal, without the copy that `clone` makes on this backend. */
  retain(data: DataId): void {
    this.backend.incRef(data);
  }

  release(data: DataId): void {
    if (this.backend.disposeData(data)) engine.removeDataId(data, this.backend);
  }

  /** Call after writing to a tensor in place: the stock matMul keeps a packed copy of its weights by id. */
  changed(x: Tensor): void {
    const { id, memoryOffset } = this.backend.dataIdMap.get(x.dataId);
    this.wasm.tfjs.disposeData(id);
    this.wasm.tfjs.registerTensor(id, x.size, memoryOffset);
  }
}

/**
 * Makes running out of memory an error, for stock ops too. Left alone, malloc returns address 0, or, when a
 * block would end past 4 GiB, wraps around and hands out memory that does not exist.
 */
function guardMalloc(wasm: EmscriptenModule): void {
  // The first calls replace stubs.
  wasm._free(wasm._malloc(4));
  const { _malloc: malloc, _free: free } = wasm;
  /** Where each live block in the upper half ends. A new block starts no later than the last of them. */
  const ends = new Map<Address, number>();
  let highestEver = 0;
  const fits = (bytes: number): boolean =>
    bytes <= HALF &&
    (highestEver + bytes <= 2 * HALF || [...ends.values()].every((end) => end + bytes <= 2 * HALF));

  wasm._malloc = (bytes) => {
    const address = fits(bytes) ? malloc(bytes) >>> 0 : 0;
    if (address === 0) {
      throw new OutOfMemoryError(
        `WebAssembly's 4 GiB of memory has no room for another ${Math.ceil(bytes / 2 ** 20)} MiB. ` +
          'Use a smaller batch, a smaller graph or a narrower model.',
      );
    }
    if (address + bytes > HALF) {
      ends.set(address, address + bytes);
      highestEver = Math.max(highestEver, address + bytes);
    }
    return address;
  };
  wasm._free = (address) => {
    if (ends.size > 0) ends.delete(address);
    free(address);
  };
}

export class OutOfMemoryError extends Error {
  override readonly name: string = 'OutOfMemoryError';
}

/** The running backend, if there is one. `tf.backend()` would start one. */
export function runningBackend(): object | undefined {
  return (engine as unknown as { backendInstance: object | null }).backendInstance ?? undefined;
}

export function isTapeOn(): boolean {
  return engine.state.gradientDepth > 0 && engine.state.kernelDepth === 0;
}

/** Runs `run` while tfjs appends its ops to `tape`. */
export function withTape<T>(tape: TapeNode[], run: () => T): T {
  const { activeTape, gradientDepth } = engine.state;
  Object.assign(engine.state, { activeTape: tape, gradientDepth: 1 });
  try {
    return run();
  } finally {
    Object.assign(engine.state, { activeTape, gradientDepth });
  }
}

export function isActiveTape(tape: TapeNode[]): boolean {
  return (engine.state.activeTape as unknown) === tape;
}

export function addToTape(node: TapeNode): void {
  (engine.state.activeTape as unknown[]).push({ ...node, id: engine.state.nextTapeNodeId++ });
}
