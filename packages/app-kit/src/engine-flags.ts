import { setFlagsFromString } from 'node:v8';

/**
 * Lets the kernels use fused multiply-add. The flag holds for the whole process, worker threads included,
 * which is why an app may set it and a library may not. From Node 21 on the feature needs no flag.
 */
export function enableRelaxedSimd(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
}

/**
 * Gives the workers that start later a young generation of twice the usual size, all at once. Every training
 * thread waits while one collects garbage, and each collection copies the live tape, so they should be rare.
 */
export function enlargeWorkerHeaps(): void {
  setFlagsFromString('--min-semi-space-size=32 --max-semi-space-size=32');
}
