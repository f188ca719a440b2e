import { DATA_ROWS } from './data-rows.js';
import { READER_INFERENCE_ROWS, READER_TRAINING_ROWS } from './reader-rows.js';
import type { Row } from './row.js';
import { STORY_INFERENCE_ROWS, STORY_TRAINING_ROWS } from './story-rows.js';

export const ROWS: Row[] = [
  ...STORY_TRAINING_ROWS,
  ...READER_TRAINING_ROWS,
  ...STORY_INFERENCE_ROWS,
  ...READER_INFERENCE_ROWS,
  ...DATA_ROWS,
];
