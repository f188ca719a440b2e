import { isUtf8 } from 'node:buffer';
import { InputError } from '@edgewise/core';
import { decodeSequenceExample, type Example, type Feature } from '@edgewise/tfrecord-io';

/** An Example is its features by name, a SequenceExample is `{context, featureLists}`, and any other record is its bytes. */
export function recordJson(data: Uint8Array): unknown {
  try {
    const { context, featureLists } = decodeSequenceExample(data);
    if (featureLists.size === 0) return featuresJson(context);
    const lists = [...featureLists].map(([name, features]) => [name, features.map(featureJson)]);
    return { context: featuresJson(context), featureLists: Object.fromEntries(lists) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const bytes = bytesJson(data);
    return typeof bytes === 'string' ? { text: bytes } : bytes;
  }
}

function featuresJson(features: Example): object {
  return Object.fromEntries([...features].map(([name, feature]) => [name, featureJson(feature)]));
}

function featureJson(feature: Feature): unknown {
  if (feature instanceof Float32Array) return Array.from(feature, floatJson);
  if (feature instanceof BigInt64Array) return Array.from(feature, integerJson);
  return feature?.map(bytesJson) ?? null;
}

/** Most readers of JSON would round a larger integer, so it is written as text. */
function integerJson(integer: bigint): number | string {
  const number = Number(integer);
  return Number.isSafeInteger(number) ? number : String(integer);
}

/** 0.1, and not 0.10000000149: few digits that are still this float. JSON has no NaN or Infinity. */
function floatJson(float: number): number | string {
  if (!Number.isFinite(float)) return String(float);
  for (let digits = 6; ; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
}

function bytesJson(bytes: Uint8Array): string | { base64: string } {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return isUtf8(buffer) ? buffer.toString() : { base64: buffer.toString('base64') };
}
