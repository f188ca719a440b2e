import { Worker } from 'node:worker_threads';
import { InputError } from '@edgewise/core';
import { Command, createLogger, print, runApp } from '../dist/index.js';

/** A module of one function, which uses `i8x16.relaxed_swizzle`. */
const RELAXED = Buffer.from(
  '0061736d010000000105016000017b030201000a0f010d004101fd0f4102fd0ffd80020b',
  'hex',
);

await runApp('sample', [
  new Command('refuse').action(() => {
    throw new InputError('It is wrong.', 'Mend it.', { file: 'a\u001b.txt', line: 3 });
  }),
  new Command('crash').action(() => {
    throw new TypeError('a bug');
  }),
  new Command('flood').action(async () => {
    for (;;) await print('line');
  }),
  new Command('log').action(async () => (await createLogger()).info({ update: 7 }, 'working')),
  new Command('simd').action(() => {
    const code = "console.log(WebAssembly.validate(require('node:worker_threads').workerData))";
    new Worker(code, { eval: true, workerData: RELAXED });
  }),
]);
