import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = process.env.EDGEWISE_SHARED ?? fileURLToPath(new URL('../../shared', import.meta.url));

/** Outside data is not part of the repository. Tests that need it are skipped where it is absent. */
export const hasShared: boolean = existsSync(join(root, 'data'));

export function shared(...path: string[]): string {
  return join(root, ...path);
}
