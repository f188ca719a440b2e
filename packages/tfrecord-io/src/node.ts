export { readRecords, type RecordSource } from './read-records.js';
export { writeRecords, type Compression, type WriteOptions } from './write-records.js';
