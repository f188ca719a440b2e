import { InputError } from '@edgewise/core';
import protobuf, { type Long, type Reader } from 'protobufjs/minimal.js';
import { KEY, type Example, type Feature, type SequenceExample } from './example.js';

// The messages are walked with protobufjs's Reader. Its generated decoders make an object for every integer.

/** Bytes features are views of `data`. */
export function decodeExample(data: Uint8Array): Example {
  const { context, featureLists } = decodeSequenceExample(data);
  if (featureLists.size > 0) {
    throw new InputError('This is a SequenceExample, not an Example.', 'Decode it as a SequenceExample.');
  }
  return context;
}

/** An `Example` decodes too, as a context with no feature lists. */
export function decodeSequenceExample(data: Uint8Array): SequenceExample {
  const reader = new protobuf.Reader(data);
  const decoded: SequenceExample = { context: new Map(), featureLists: new Map() };
  try {
    while (reader.pos < data.length) {
      const key = reader.uint32();
      // Any other message would otherwise pass as an example with no features.
      if (key !== KEY.first && key !== KEY.second) throw new RangeError(`it has a field ${key >>> 3}`);
      const end = nestedEnd(reader, data.length);
      if (key === KEY.first) readMap(reader, end, decoded.context, readFeature);
      else readMap(reader, end, decoded.featureLists, readFeatureList);
    }
  } catch (error) {
    throw new InputError(
      `This is not an Example or a SequenceExample (${(error as Error).message}).`,
      'Check what wrote it, or read the records as bytes.',
    );
  }
  return decoded;
}

/** Reads a length, and gives where the field ends. */
function nestedEnd(reader: Reader, outerEnd: number): number {
  const end = reader.uint32() + reader.pos;
  if (end > outerEnd) throw new RangeError('a field overruns its message');
  return end;
}

function hasMore(reader: Reader, end: number): boolean {
  if (reader.pos > end) throw new RangeError('a field overruns its message');
  return reader.pos < end;
}

/** Skips unknown fields. True when the reader is at the next value of field 1. */
function nextItem(reader: Reader, end: number): boolean {
  while (hasMore(reader, end)) {
    const key = reader.uint32();
    if (key === KEY.first) return true;
    reader.skipType(key & 7);
  }
  return false;
}

function readMap<Value>(
  reader: Reader,
  end: number,
  map: Map<string, Value>,
  readValue: (reader: Reader, end: number) => Value,
): void {
  while (nextItem(reader, end)) {
    const entryEnd = nestedEnd(reader, end);
    let name = '';
    let value: Value | undefined;
    while (hasMore(reader, entryEnd)) {
      const key = reader.uint32();
      if (key === KEY.first) name = reader.string();
      else if (key === KEY.second) value = readValue(reader, nestedEnd(reader, entryEnd));
      else reader.skipType(key & 7);
    }
    map.set(name, value ?? readValue(reader, reader.pos));
  }
}

function readFeatureList(reader: Reader, end: number): Feature[] {
  const features: Feature[] = [];
  while (nextItem(reader, end)) features.push(readFeature(reader, nestedEnd(reader, end)));
  return features;
}

/** Numbers gather here and are copied out once, since a list's length is not known before its end. */
class Scratch {
  readonly halves: Int32Array;
  readonly floats: Float32Array;
  readonly integers: BigInt64Array;

  constructor(capacity: number) {
    this.integers = new BigInt64Array(capacity);
    this.halves = new Int32Array(this.integers.buffer);
    this.floats = new Float32Array(this.integers.buffer);
  }
}

const SHARED_SCRATCH = new Scratch(2 ** 14);

/** As protobuf requires, lists of one kind join, and a list of another kind replaces them. */
function readFeature(reader: Reader, end: number): Feature {
  let scratch = SHARED_SCRATCH;
  let kind = 0;
  let count = 0;
  let items: Uint8Array[] = [];
  while (hasMore(reader, end)) {
    const key = reader.uint32();
    if (key !== KEY.bytesList && key !== KEY.floatList && key !== KEY.int64List) {
      reader.skipType(key & 7);
      continue;
    }
    const listEnd = nestedEnd(reader, end);
    if (key !== kind) {
      kind = key;
      count = 0;
      items = [];
      // An integer takes at least a byte. A float takes four, and half a place.
      const most =
        key === KEY.int64List ? end - reader.pos : key === KEY.floatList ? (end - reader.pos) / 8 : 0;
      if (most > scratch.integers.length) scratch = new Scratch(Math.ceil(most));
    }
    if (key === KEY.int64List) count = readIntegers(reader, listEnd, scratch.halves, count);
    else if (key === KEY.floatList) count = readFloats(reader, listEnd, scratch.floats, count);
    else while (nextItem(reader, listEnd)) items.push(reader.bytes());
  }
  if (kind === KEY.int64List) return scratch.integers.slice(0, count);
  if (kind === KEY.floatList) return scratch.floats.slice(0, count);
  return kind === KEY.bytesList ? items : null;
}

/** Where the next run of values ends: a packed field, one unpacked value, or nothing for an unknown field. */
function runEnd(reader: Reader, listEnd: number, unpackedKey: number): number {
  const key = reader.uint32();
  if (key === KEY.first) return nestedEnd(reader, listEnd);
  const start = reader.pos;
  const end = reader.skipType(key & 7).pos;
  if (key === unpackedKey) reader.pos = start;
  return end;
}

function readIntegers(reader: Reader, listEnd: number, halves: Int32Array, count: number): number {
  const { buf: bytes } = reader;
  while (hasMore(reader, listEnd)) {
    for (const end = runEnd(reader, listEnd, KEY.unpackedInt64); hasMore(reader, end); count++) {
      const at = reader.pos;
      let low = bytes[at];
      let high = 0;
      if (low < 0x80) reader.pos++;
      else if (bytes[at + 1] < 0x80 || bytes[at + 2] < 0x80 || bytes[at + 3] < 0x80) low = reader.uint32();
      else ({ low, high } = reader.int64() as Long);
      halves[2 * count] = low;
      halves[2 * count + 1] = high;
    }
  }
  return count;
}

function readFloats(reader: Reader, listEnd: number, floats: Float32Array, count: number): number {
  while (hasMore(reader, listEnd)) {
    for (const end = runEnd(reader, listEnd, KEY.unpackedFloat); hasMore(reader, end); count++) {
      floats[count] = reader.float();
    }
  }
  return count;
}
