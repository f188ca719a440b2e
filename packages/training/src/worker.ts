// One more copy of the learner, in step with the main thread's.
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { useWasm } from '@edgewise/nn';
import { Exchange } from './exchange.js';
import { buildTrainable } from './job.js';
import { DivergedError, Learner, type Team } from './learner.js';
import type { WorkerSetup, WorkerStart } from './worker-team.js';

const { job, seed, kernels, share } = workerData as WorkerSetup;
await useWasm(kernels);
const learner = new Learner(await buildTrainable(job), seed);
parentPort!.postMessage('ready');

const [{ layout, buffer, snapshot }] = (await once(parentPort!, 'message')) as [WorkerStart];
const exchange = new Exchange(layout, buffer);
const team: Team = {
  size: layout.threads,
  exchange(update, compute) {
    exchange.publish(update, share, compute(share));
    const results = exchange.collect(update);
    if (!results) throw new Error('Another training thread failed.');
    return results;
  },
};
try {
  learner.restore(snapshot);
  while (learner.update < learner.trainable.optimizer.updates) learner.step(team);
} catch (error) {
  // The main thread finds the same numbers, and reports them.
  if (!(error instanceof DivergedError)) {
    exchange.fail(share);
    throw error;
  }
}
