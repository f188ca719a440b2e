import { Random } from '@edgewise/core';
import * as nn from '@edgewise/nn';
import { expect, test } from 'vitest';
import { expectClose, useTarget } from './conformance.js';

const settings = { updates: 100, rate: 0.1, clip: 1, decay: 0.1, beta2: 0.99, schedule: 'constant' } as const;

test.each([false, true])(
  'a packed sequence is encoded as it is alone (bidirectional: %s)',
  async (bidirectional) => {
    await useTarget();
    const encoder = new nn.SequenceEncoder(new nn.Parameters(new Random(1)), {
      vocabulary: 5,
      width: 6,
      bidirectional,
    });
    const encode = (sequences) => [...nn.scope(() => nn.read(encoder.encode(sequences).tokens))];
    const sequences = [[1], [2, 2, 0, 4], [3, 1], [4, 0, 1, 1], [2, 2, 1]];
    expectClose(
      encode(sequences),
      sequences.flatMap((sequence) => encode([sequence])),
    );
    expect([...encoder.encode(sequences).offsets]).toEqual([0, 1, 5, 7, 11, 14]);
    expect(encode([])).toEqual([]);

    // Only the backward half of the first token can see the second.
    const [first, other] = [encode([[1, 2]]), encode([[1, 3]])];
    expect(first.slice(0, 6).map((value, i) => value !== other[i])).toEqual(
      [0, 1, 2, 3, 4, 5].map((i) => bidirectional && i >= 3),
    );
  },
);

test('the optimiser is AdamW on the clipped gradient', async () => {
  await useTarget();
  const parameters = new nn.Parameters(new Random(1));
  const matrices = [parameters.matrix('a', 1, 3), parameters.matrix('b', 2, 3)];
  const optimizer = new nn.Optimizer(parameters, settings);
  let weights = [...parameters.flatten()];
  const [means, squares] = [weights.map(() => 0), weights.map(() => 0)];
  for (let update = 0; update < 8; update++) {
    optimizer.differentiate(() => matrices.map((x) => ({ term: nn.multiply(x, x), scale: 1 })));
    const norm = 2 * Math.hypot(...weights);
    expect(optimizer.step(update)).toBeCloseTo(norm, 3);
    weights = weights.map((weight, i) => {
      const gradient = (2 * weight) / Math.max(1, norm);
      means[i] = 0.9 * means[i] + 0.1 * gradient;
      squares[i] = 0.99 * squares[i] + 0.01 * gradient ** 2;
      const [mean, square] = [means[i] / (1 - 0.9 ** (update + 1)), squares[i] / (1 - 0.99 ** (update + 1))];
      return weight * 0.99 - (0.1 * mean) / (Math.sqrt(square) + 1e-8);
    });
  }
  expectClose(parameters.flatten(), weights);
});

test('a stock matMul sees weights that were changed in place', async () => {
  await useTarget();
  const parameters = new nn.Parameters(new Random(1));
  const weights = parameters.matrix('weights', 1, 2);
  const product = () => nn.tf.matMul<nn.Tensor>(nn.constant(Float32Array.of(1), 1, 1), weights);
  const optimizer = new nn.Optimizer(parameters, settings);
  optimizer.differentiate(() => [{ term: product(), scale: 1 }]);
  optimizer.step(0);
  expect(nn.read(product())).toEqual(nn.read(weights));
  parameters.assign(Float32Array.of(3, 4));
  expect([...nn.read(product())]).toEqual([3, 4]);
});

test('one cycle warms up for a tenth of the run, then falls to almost nothing', () => {
  const rate = (update) => nn.learningRate({ ...settings, schedule: 'oneCycle' }, update);
  expectClose([0, 10, 55, 99].map(rate), [0.004, 0.1, 0.05, 0]);
});
