// Makes what tsc cannot: the two builds of the kernels, and tfjs's gradients in a form that Node can load.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import asc from 'assemblyscript/asc';
import { build } from 'rolldown';

/** Inlines the small helpers, so the kernels need no decorators, which TypeScript tools reject. */
class InlineHelpers {
  afterCompile(module) {
    this.binaryen.setAlwaysInlineMaxSize(400);
    module.runPasses(['inlining-optimizing', 'inlining-optimizing']);
  }
}

async function compile(features) {
  const files = {};
  // --debug only keeps the kernels' names, for profilers.
  const flags =
    '-O3 --noAssert --runtime stub --importMemory --noExportMemory --use abort= --bindings raw --disableWarning 112 --debug';
  const { error } = await asc.main(
    ['assembly/index.ts', '-o', 'kernels.wasm', '--enable', features, ...flags.split(' ')],
    {
      stderr: process.stderr,
      transforms: [InlineHelpers],
      writeFile: (name, data) => void (files[name] = data),
    },
  );
  if (error) throw error;
  return { base64: Buffer.from(files['kernels.wasm']).toString('base64'), types: files['kernels.d.ts'] };
}

const simd = await compile('simd');
const relaxed = await compile('simd,relaxed-simd');
const signatures = [...simd.types.matchAll(/export function (.*)/g)].map((match) => `  ${match[1]}\n`);
writeFileSync(
  'src/kernel-builds.ts',
  `// Written by build.js from assembly/.
export interface Kernels {\n${signatures.join('')}}
export const SIMD: string = '${simd.base64}';
export const RELAXED_SIMD: string = '${relaxed.base64}';
`,
);

// tfjs-core ships its gradients only as modules for bundlers. They register with the one global engine.
await build({
  input: createRequire(import.meta.url).resolve('@tensorflow/tfjs-core/dist/register_all_gradients.js'),
  platform: 'node',
  external: ['long', 'seedrandom'],
  output: {
    file: 'dist/stock-gradients.cjs',
    format: 'cjs',
    minify: true,
    comments: false,
    postBanner: '/*! From TensorFlow.js. Copyright Google LLC. Apache License 2.0. */',
  },
});
