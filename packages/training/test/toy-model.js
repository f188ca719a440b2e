// Plain JavaScript, so that a worker can import it.
import { isMainThread } from 'node:worker_threads';
import { Random } from '@edgewise/core';
import * as nn from '@edgewise/nn';

/** Learns whether a point's two coordinates have the same sign, from noisy points. */
export async function createToy({
  updates = 60,
  rate = 0.03,
  size = 200,
  batch = 16,
  width = 12,
  poisonAt,
  workersFail,
} = {}) {
  await nn.ready();
  const random = new Random(0);
  const points = Array.from({ length: size }, () => [random.normal(), random.normal()]);
  const parameters = new nn.Parameters(random);
  const hidden = new nn.Dense(parameters.within('hidden'), 2, width, 'tanh');
  const output = new nn.Dense(parameters.within('output'), width, 1);
  let calls = 0;

  function losses(examples, noise) {
    const inputs = Float32Array.from([...examples].flatMap((i) => points[i].map((value) => value + noise())));
    const labels = Int8Array.from(examples, (i) => Number(points[i][0] * points[i][1] > 0));
    return nn.sigmoidCrossEntropy(
      output.apply(hidden.apply(nn.constant(inputs, examples.length, 2))),
      labels,
    );
  }

  return {
    parameters,
    pools: [
      { size, batch, hardShare: 0.25, costs: points.map((_, i) => 1 + (i % 3)) },
      { size: 0, batch: 4, hardShare: 0.5 },
    ],
    optimizer: { updates, rate, clip: 1, decay: 0.01, beta2: 0.99, schedule: 'oneCycle' },
    examplesPerUpdate: batch,
    losses([examples], random) {
      calls++;
      if (workersFail && !isMainThread && calls > 5) throw new Error('A worker broke.');
      return [losses(examples, () => (calls === poisonAt ? NaN : random.normal() * 0.01)), undefined];
    },
    async validate() {
      const all = nn.scope(() => nn.read(losses(Int32Array.from(points.keys()), () => 0)));
      return { accuracy: all.filter((loss) => loss < Math.LN2).length / size };
    },
    toFile: () => ({ kind: 'toy', config: { width }, vocabulary: null, tensors: parameters.save() }),
  };
}
