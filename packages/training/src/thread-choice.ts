import { Random } from '@edgewise/core';
import { measureWork, scope } from '@edgewise/nn';
import type { Learner } from './learner.js';

// Rough costs in microseconds, forward and backward, packing included.
const PER_OP = 6;
const PER_VALUE = 0.0013;
const PER_WEIGHT = 0.002;
const PER_WEIGHT_AND_THREAD = 0.0005;
const PER_EXCHANGE = 100;
/** A shorter run is mostly over before a worker has built its model. */
const SHORTEST_RUN = 1_500_000;
const MOST_THREADS = 8;

/**
 * Doubles the threads while that should save a fifth of an update's time. It counts the work in the first
 * batch and times nothing, so one machine always makes the same choice, and so gets the same weights.
 */
export function chooseThreads(learner: Learner, cores: number): number {
  const { trainable } = learner;
  const weights = trainable.parameters.count;
  const estimate = (threads: number): number => {
    const picks = learner.deal(threads)[0];
    const { ops, values } = measureWork(() =>
      scope(() => void trainable.losses(picks, new Random(learner.seed))),
    );
    const exchange = threads > 1 ? PER_EXCHANGE + PER_WEIGHT_AND_THREAD * weights * threads : 0;
    return PER_OP * ops + PER_VALUE * values + PER_WEIGHT * weights + exchange;
  };
  const most = Math.min(cores, MOST_THREADS, learner.batchSize);
  if (most < 2) return 1;
  let threads = 1;
  let time = estimate(1);
  while (2 * threads <= most && time * trainable.optimizer.updates > SHORTEST_RUN) {
    const shorter = estimate(2 * threads);
    if (shorter > 0.8 * time) break;
    [threads, time] = [2 * threads, shorter];
  }
  return threads;
}
