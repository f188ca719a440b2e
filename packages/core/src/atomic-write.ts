import { randomUUID } from 'node:crypto';
import { open, rename, rm, writeFile } from 'node:fs/promises';

/** A whole file, or its pieces in order. */
export type FileContent =
  string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** After a failure, a full disk or a kill, `path` holds either all of its old content or all of the new. */
export async function writeAtomically(path: string, content: FileContent): Promise<void> {
  const temporary = `${path}.${randomUUID().slice(0, 8)}.partial`;
  const file = await open(temporary, 'wx');
  try {
    try {
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
