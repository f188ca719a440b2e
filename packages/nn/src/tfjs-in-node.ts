import { createRequire } from 'node:module';
import type * as wasm from '@tensorflow/tfjs-backend-wasm';
import type * as core from '@tensorflow/tfjs-core';

// `import` would first scan these large CommonJS files for their exports, which triples the time to load them.
const require = createRequire(import.meta.url);

export const tf: typeof core = require('@tensorflow/tfjs-core');
export const setWasmPaths: typeof wasm.setWasmPaths = require('@tensorflow/tfjs-backend-wasm').setWasmPaths;
require('./stock-gradients.cjs');

/** Also takes away the handlers that the backend adds, which would change how the host program fails. */
export async function startWasmBackend(): Promise<boolean> {
  const host: NodeJS.EventEmitter = process;
  const events = ['uncaughtException', 'unhandledRejection'];
  const before = new Set(events.flatMap((event) => host.listeners(event)));
  const started = await tf.setBackend('wasm');
  for (const event of events) {
    for (const listener of host.listeners(event)) {
      if (!before.has(listener) && /throw (ex|reason)\b/.test(String(listener)))
        host.off(event, listener as () => void);
    }
  }
  return started;
}
