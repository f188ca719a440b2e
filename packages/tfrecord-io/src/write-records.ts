import { once } from 'node:events';
import { PassThrough, type Transform } from 'node:stream';
import { createDeflate, createGzip } from 'node:zlib';
import { writeAtomically } from '@edgewise/core/node';
import { encodeRecord } from './frame.js';
import { shardPaths } from './shards.js';

export type Compression = 'none' | 'gzip' | 'zlib';

export interface WriteOptions {
  /** Default: gzip for a path that ends in `.gz`, zlib for `.zz` or `.zlib`, and otherwise none. */
  compression?: Compression;
}

const BLOCK_BYTES = 2 ** 16;

const COMPRESSORS: Record<Compression, () => Transform> = {
  none: () => new PassThrough(),
  gzip: createGzip,
  zlib: createDeflate,
};

/**
 * Streams records to a file, or in turn to the shards of a path such as `train@8.tfrecord`, and gives their
 * number. A file is replaced only once it is complete.
 */
export async function writeRecords(
  path: string,
  records: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  { compression = compressionOf(path) }: WriteOptions = {},
): Promise<number> {
  const shards = shardPaths(path).map((shardPath) => new Shard(shardPath, COMPRESSORS[compression]()));
  let count = 0;
  try {
    for await (const record of records) {
      const shard = shards[count++ % shards.length];
      if (shard.add(encodeRecord(record)) >= BLOCK_BYTES) await shard.flush();
    }
    for (const shard of shards) await shard.flush();
    await Promise.all(shards.map((shard) => shard.close()));
  } catch (error) {
    await Promise.all(shards.map((shard) => shard.abandon()));
    throw error;
  }
  return count;
}

function compressionOf(path: string): Compression {
  return /\.gz$/i.test(path) ? 'gzip' : /\.(zz|zlib)$/i.test(path) ? 'zlib' : 'none';
}

class Shard {
  private frames: Uint8Array[] = [];
  private bytes = 0;
  private readonly written: Promise<void>;

  constructor(
    path: string,
    private readonly stream: Transform,
  ) {
    this.written = writeAtomically(path, stream);
    // The failure is thrown by the next flush or close. Until then it must not count as unhandled.
    this.written.catch((error: Error) => stream.destroy(error));
    stream.on('error', () => {});
  }

  /** Gives the bytes that now wait for a flush. */
  add(frame: Uint8Array): number {
    this.frames.push(frame);
    return (this.bytes += frame.length);
  }

  async flush(): Promise<void> {
    const block = Buffer.concat(this.frames);
    this.frames = [];
    this.bytes = 0;
    if (block.length === 0) return;
    if (!this.stream.destroyed && !this.stream.write(block)) await once(this.stream, 'drain').catch(() => {});
    if (this.stream.destroyed) await this.written;
  }

  async close(): Promise<void> {
    this.stream.end();
    await this.written;
  }

  async abandon(): Promise<void> {
    this.stream.destroy(new Error('The file was abandoned.'));
    await this.written.catch(() => {});
  }
}
