export { decodeExample, decodeSequenceExample } from './decode-example.js';
export { encodeExample, encodeSequenceExample } from './encode-example.js';
export type { Example, Feature, FeatureInput, Named, SequenceExample } from './example.js';
export { encodeRecord } from './frame.js';
export { decodeRecords, streamRecords, type ReadOptions } from './record-parser.js';
export { shardPaths } from './shards.js';
