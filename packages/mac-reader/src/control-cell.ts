import { attendByValue, type Attended } from '@edgewise/attention-ops';
import type { Tensor } from '@edgewise/nn';

/** A batch of questions as the control cell sees them. */
export interface QuestionWords {
  /** [rows, width] */
  table: Tensor;
  /** Per question, its words' rows of the table. */
  rows: ArrayLike<number>[];
}

/** Sequences as one index array, and where each starts: [[7, 8], [9]] gives [7, 8, 9] and [0, 2, 3]. */
export function pack(sequences: ArrayLike<number>[]): { index: Int32Array; offsets: Int32Array } {
  const offsets = new Int32Array(sequences.length + 1);
  sequences.forEach((sequence, i) => (offsets[i + 1] = offsets[i] + sequence.length));
  const index = new Int32Array(offsets[sequences.length]);
  sequences.forEach((sequence, i) => index.set(sequence, offsets[i]));
  return { index, offsets };
}

/** Attention over each question's words, one query [questions, width] each. Its values are the control signal. */
export function controlCell(queries: Tensor, { table, rows }: QuestionWords): Attended {
  return attendByValue(queries, { table, ...pack(rows) });
}
