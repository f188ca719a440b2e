/** An int64, float or bytes list; null for a feature that has no list at all. */
export type Feature = BigInt64Array | Float32Array | Uint8Array[] | null;

/** TensorFlow's `Example`. A map, so that a feature may have any name. */
export type Example = Map<string, Feature>;

export interface SequenceExample {
  context: Example;
  featureLists: Map<string, Feature[]>;
}

/** For writing, text is also a bytes list (as UTF-8), and an array of bigints an int64 list. */
export type FeatureInput = Feature | (Uint8Array | string)[] | bigint[];

export type Named<Value> = ReadonlyMap<string, Value> | Record<string, Value>;

/** The keys of TensorFlow's `example.proto` and `feature.proto`: field number * 8 + wire type. */
export const KEY = {
  /** Features, a map's entry or its name, a list's values, and each Feature of a FeatureList. */
  first: 0x0a,
  /** FeatureLists, and a map entry's value. */
  second: 0x12,
  bytesList: 0x0a,
  floatList: 0x12,
  int64List: 0x1a,
  unpackedInt64: 0x08,
  unpackedFloat: 0x0d,
} as const;
