import { InputError, Random } from '@edgewise/core';
import { Ggtnn } from '@edgewise/ggtnn';
import { tf } from '@edgewise/nn';
import { expect, test } from 'vitest';
import { trainSmallModel } from '../small-model.js';

const story = { steps: [{ text: 'Mary went to the kitchen.' }, { question: 'Where is Mary?' }] };

test(
  'a model with a damaged header loads and runs, or gives an InputError',
  { timeout: 600_000 },
  async () => {
    const bytes = (await trainSmallModel()).save();
    const headerEnd = 8 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    const digits = [...bytes.subarray(0, headerEnd).keys()].filter(
      (at) => bytes[at] >= 48 && bytes[at] <= 57,
    );
    const tensors = tf.memory().numTensors;
    const random = new Random(1);
    let loaded = 0;
    for (let run = 0; run < 20_000; run++) {
      const damaged = bytes.slice();
      // A changed digit keeps the JSON whole, so it reaches the checks behind the parser.
      if (run % 2 === 0) damaged[random.pick(digits)] = random.between(48, 57);
      else
        for (let edits = random.between(1, 3); edits > 0; edits--)
          damaged[random.below(headerEnd)] = random.below(256);
      let model: Ggtnn | undefined;
      try {
        model = await Ggtnn.load(damaged);
        await model.run([story]);
        loaded++;
      } catch (error) {
        expect(error, `run ${run}: ${(error as Error).stack}`).toBeInstanceOf(InputError);
      }
      model?.dispose();
    }
    expect(loaded).toBeGreaterThan(0);
    expect(tf.memory().numTensors).toBe(tensors);
  },
);
