import { checkLimit } from '@edgewise/core';
import crc32c from 'crc-32/crc32c.js';

// A record is framed as: length (8 bytes), its checksum (4), the data, its checksum (4). All little-endian.
const LENGTH_BYTES = 8;
export const HEADER_BYTES = 12;
export const FRAME_BYTES = 16;

export function uint32At(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

/** CRC-32C, rotated and offset as TensorFlow stores it. */
export function maskedChecksum(bytes: Uint8Array): number {
  const crc = crc32c.buf(bytes);
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
}

/** Whether the 12 bytes at `at` are a length and its checksum. */
export function isHeader(bytes: Uint8Array, at: number): boolean {
  if (at + HEADER_BYTES > bytes.length) return false;
  return maskedChecksum(bytes.subarray(at, at + LENGTH_BYTES)) === uint32At(bytes, at + LENGTH_BYTES);
}

/** One framed record. A TFRecord file is these, end to end. */
export function encodeRecord(data: Uint8Array): Uint8Array {
  checkLimit('recordBytes', data.length);
  const frame = new Uint8Array(data.length + FRAME_BYTES);
  const view = new DataView(frame.buffer);
  view.setUint32(0, data.length, true);
  view.setUint32(LENGTH_BYTES, maskedChecksum(frame.subarray(0, LENGTH_BYTES)), true);
  frame.set(data, HEADER_BYTES);
  view.setUint32(HEADER_BYTES + data.length, maskedChecksum(data), true);
  return frame;
}
