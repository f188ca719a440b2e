import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Found by name, because the benchmark runs this file from dist/. */
export const checkout: string = join(
  createRequire(import.meta.url).resolve('@edgewise/tools/package.json'),
  '../..',
);

const root = process.env.EDGEWISE_SHARED ?? join(checkout, '../shared');

/** Outside data is not part of the repository. Tests that need it are skipped where it is absent. */
export const hasShared: boolean = existsSync(join(root, 'data'));

export function shared(...path: string[]): string {
  return join(root, ...path);
}
