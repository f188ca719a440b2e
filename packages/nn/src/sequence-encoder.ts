import { gather } from './affine.js';
import { concatRows } from './concat-rows.js';
import { Dense } from './dense.js';
import { gru } from './gru.js';
import type { Parameters } from './parameters.js';
import { reshape, zeros, type Tensor } from './tensor.js';

export interface SequenceEncoderSizes {
  vocabulary: number;
  width: number;
  /** Reads both ways, with half of the width each. */
  bidirectional?: boolean;
}

export interface EncodedSequences {
  /** [all tokens, width], sequence after sequence. */
  tokens: Tensor;
  /** [sequences + 1]: where each sequence's rows start. */
  offsets: Int32Array;
}

/** An embedding and a GRU over sequences of token ids, with no padding. */
export class SequenceEncoder {
  /** [vocabulary, width] */
  readonly embedding: Tensor;
  private readonly directions: { input: Dense; recurrent: Tensor }[];

  constructor(parameters: Parameters, { vocabulary, width, bidirectional }: SequenceEncoderSizes) {
    const names = bidirectional ? ['forward', 'backward'] : ['forward'];
    const state = width / names.length;
    if (!Number.isInteger(state)) throw new RangeError('A bidirectional encoder needs an even width.');
    this.embedding = parameters.matrix('embedding', vocabulary, width, { deviation: 1 });
    this.directions = names.map((name) => ({
      input: new Dense(parameters.within(name), width, 3 * state),
      recurrent: parameters.within(name).matrix('recurrent', state, 3 * state),
    }));
  }

  encode(sequences: ArrayLike<number>[]): EncodedSequences {
    const offsets = new Int32Array(sequences.length + 1);
    sequences.forEach((sequence, i) => (offsets[i + 1] = offsets[i] + sequence.length));
    const total = offsets[sequences.length];
    const width = this.embedding.shape[1];
    if (total === 0) return { tokens: zeros(0, width), offsets };

    // Each distinct word is projected once.
    const distinct = new Map<number, number>();
    const words = new Int32Array(total);
    sequences.forEach((sequence, i) => {
      for (let position = 0; position < sequence.length; position++) {
        if (!distinct.has(sequence[position])) distinct.set(sequence[position], distinct.size);
        words[offsets[i] + position] = distinct.get(sequence[position])!;
      }
    });
    const embedded = gather(this.embedding, Int32Array.from(distinct.keys()));

    // Longest first, so the sequences that are still running at any step are the first rows.
    const rows = Int32Array.from(sequences.keys());
    const order = rows.toSorted((a, b) => sequences[b].length - sequences[a].length || a - b);
    const states: Tensor[] = [];
    // Token t's state in direction d is row stateRows[t * directions + d] of all the steps' states.
    const stateRows = new Int32Array(total * this.directions.length);
    let nextRow = 0;
    this.directions.forEach(({ input, recurrent }, direction) => {
      const projected = input.apply(embedded);
      let state: Tensor | undefined;
      let running = order.length;
      for (let step = 0; step < sequences[order[0]].length; step++) {
        while (sequences[order[running - 1]].length <= step) running--;
        const stepWords = new Int32Array(running);
        for (let i = 0; i < running; i++) {
          const token = direction === 0 ? offsets[order[i]] + step : offsets[order[i] + 1] - 1 - step;
          stepWords[i] = words[token];
          stateRows[token * this.directions.length + direction] = nextRow++;
        }
        if (state && state.shape[0] > running) state = gather(state, rows.subarray(0, running));
        state = gru(gather(projected, stepWords), state, recurrent);
        states.push(state);
      }
    });
    return { tokens: reshape(gather(concatRows(states), stateRows), total, width), offsets };
  }
}
