export { resolveReaderConfig, type ReaderConfig, type ReaderPreset } from './config.js';
export { controlCell, type QuestionWords } from './control-cell.js';
export { sameAnswer, type Exercise, type ReaderEvaluation, type Score } from './evaluation.js';
export { OpenGraph, type AskOptions } from './open-graph.js';
export { Reader } from './reader.js';
export type { ExplainedHop, Explanation, ReaderAnswer, ReaderReply, RefusalReason } from './reply.js';
export { createReaderTrainable, type ReaderTrainingInput } from './trainable.js';
