import { setFlagsFromString } from 'node:v8';

/**
 * Lets the kernels use fused multiply-add. The flag holds for the whole process, worker threads included,
 * which is why an app may set it and a library may not. From Node 21 on the feature needs no flag.
 */
export function enableRelaxedSimd(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
}
