import { InputError, quote } from '@edgewise/core';
import protobuf, { type Writer } from 'protobufjs/minimal.js';
import { KEY, type FeatureInput, type Named } from './example.js';

export function encodeExample(features: Named<FeatureInput>): Uint8Array {
  const writer = protobuf.Writer.create();
  writeMap(writer.uint32(KEY.first), features, writeFeature);
  return writer.finish();
}

export function encodeSequenceExample(example: {
  context?: Named<FeatureInput>;
  featureLists: Named<FeatureInput[]>;
}): Uint8Array {
  const writer = protobuf.Writer.create();
  writeMap(writer.uint32(KEY.first), example.context ?? {}, writeFeature);
  writeMap(writer.uint32(KEY.second), example.featureLists, (_, features, name) => {
    for (const feature of features) {
      writeFeature(writer.uint32(KEY.first).fork(), feature, name);
      writer.ldelim();
    }
  });
  return writer.finish();
}

function writeMap<Value>(
  writer: Writer,
  map: Named<Value>,
  writeValue: (writer: Writer, value: Value, name: string) => void,
): void {
  const entries: Iterable<[string, Value]> = map instanceof Map ? map : Object.entries(map);
  writer.fork();
  for (const [name, value] of entries) {
    writer.uint32(KEY.first).fork().uint32(KEY.first).string(name).uint32(KEY.second).fork();
    writeValue(writer, value, name);
    writer.ldelim().ldelim();
  }
  writer.ldelim();
}

function writeFeature(writer: Writer, feature: FeatureInput, name: string): void {
  if (feature === null) return;
  if (feature instanceof Float32Array) {
    writePacked(writer, KEY.floatList, feature.length, () => feature.forEach((value) => writer.float(value)));
  } else if (feature instanceof BigInt64Array) {
    writeIntegers(writer, feature);
  } else if (Array.isArray(feature) && feature.every(isBytes)) {
    writer.uint32(KEY.bytesList).fork();
    for (const item of feature) {
      if (typeof item === 'string') writer.uint32(KEY.first).string(item);
      else writer.uint32(KEY.first).bytes(item);
    }
    writer.ldelim();
  } else if (Array.isArray(feature) && feature.every(isInt64)) {
    writeIntegers(writer, BigInt64Array.from(feature));
  } else {
    throw new InputError(
      `The feature ${quote(name)} is not a list that an Example can hold.`,
      'Give a Float32Array, a BigInt64Array, or an array of strings, of Uint8Arrays or of signed 64-bit bigints.',
    );
  }
}

function isBytes(item: unknown): item is Uint8Array | string {
  return typeof item === 'string' || item instanceof Uint8Array;
}

function isInt64(item: unknown): item is bigint {
  return typeof item === 'bigint' && BigInt.asIntN(64, item) === item;
}

function writeIntegers(writer: Writer, integers: BigInt64Array): void {
  const halves = new Int32Array(integers.buffer, integers.byteOffset, 2 * integers.length);
  writePacked(writer, KEY.int64List, integers.length, () => {
    for (let at = 0; at < halves.length; at += 2) {
      if (halves[at + 1] === 0) writer.uint32(halves[at]);
      else writer.int64({ low: halves[at], high: halves[at + 1], unsigned: false });
    }
  });
}

function writePacked(writer: Writer, key: number, count: number, writeValues: () => void): void {
  writer.uint32(key).fork();
  if (count > 0) {
    writer.uint32(KEY.first).fork();
    writeValues();
    writer.ldelim();
  }
  writer.ldelim();
}
