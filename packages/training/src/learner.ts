import { InputError, Random } from '@edgewise/core';
import { Optimizer, type Trainable } from '@edgewise/nn';
import { Sampler } from './sampler.js';
import { dealShares } from './shares.js';

/** All that the rest of a run depends on. Each update's random numbers follow from the seed and its number. */
export interface Snapshot {
  update: number;
  weights: Float32Array;
  moments: Float32Array;
  /** Per pool, each example's weight in the draw. */
  hardness: Float32Array[];
}

/** One share of a batch: its gradient, and its examples' losses, pool after pool. */
export interface ShareResult {
  gradient: Float32Array;
  losses: Float32Array;
}

/** Several threads that each hold a copy of the learner. */
export interface Team {
  readonly size: number;
  /** Every share's result for this update, of which `compute` makes the ones that fall to this thread. */
  exchange(update: number, compute: (share: number) => ShareResult): ShareResult[];
}

export class DivergedError extends InputError {
  constructor(readonly update: number) {
    super(
      `Training stopped at update ${update + 1}, because the loss or its gradient is not finite.`,
      'Train again with a lower learning rate. Any checkpoint is from before this happened.',
    );
  }
}

/** A loop, because `every` allocates for each value, and the other threads wait meanwhile. */
export function allFinite(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

/** The arithmetic of a run, one update at a time. */
export class Learner {
  /** How many updates are done. */
  update = 0;
  private readonly optimizer: Optimizer;
  private readonly samplers: Sampler[];

  constructor(
    readonly trainable: Trainable,
    readonly seed: number,
  ) {
    this.samplers = trainable.pools.map((pool) => new Sampler(pool));
    if (this.batchSize === 0)
      throw new InputError('There is nothing to train on.', 'Give at least one example.');
    this.optimizer = new Optimizer(trainable.parameters, trainable.optimizer);
  }

  /** How many examples an update draws from all pools. */
  get batchSize(): number {
    return this.samplers.reduce((size, sampler) => size + sampler.batch, 0);
  }

  /** The next update's examples, as [share][pool]. */
  deal(shares: number): Int32Array[][] {
    const random = new Random(this.seed, this.update, 'draw');
    return dealShares(
      this.trainable.pools,
      this.samplers.map((sampler) => sampler.draw(random)),
      shares,
    );
  }

  /** Makes the next update, and returns its loss. */
  step(team?: Team): number {
    const shares = this.deal(team?.size ?? 1);
    const compute = (share: number): ShareResult => this.differentiate(shares[share], share);
    const results = team ? team.exchange(this.update, compute) : [compute(0)];
    if (team) this.optimizer.combine(results.map((result) => result.gradient));

    let loss = 0;
    const eachLoss = (visit: (sampler: Sampler, example: number, value: number) => void): void =>
      shares.forEach((picks, share) => {
        let next = 0;
        picks.forEach((examples, pool) => {
          for (const example of examples) visit(this.samplers[pool], example, results[share].losses[next++]);
        });
      });
    eachLoss((sampler, _, value) => (loss += value / sampler.batch));
    if (!Number.isFinite(loss) || !Number.isFinite(this.optimizer.step(this.update)))
      throw new DivergedError(this.update);
    eachLoss((sampler, example, value) => sampler.record(example, value));
    this.update++;
    return loss;
  }

  save(): Snapshot {
    return {
      update: this.update,
      weights: this.trainable.parameters.flatten(),
      moments: this.optimizer.moments.slice(),
      hardness: this.samplers.map((sampler) => sampler.save()),
    };
  }

  restore({ update, weights, moments, hardness }: Snapshot): void {
    this.update = update;
    this.trainable.parameters.assign(weights);
    this.optimizer.moments.set(moments);
    this.samplers.forEach((sampler, pool) => sampler.restore(hardness[pool]));
  }

  dispose(): void {
    this.optimizer.dispose();
  }

  private differentiate(picks: Int32Array[], share: number): ShareResult {
    const losses = new Float32Array(picks.reduce((size, examples) => size + examples.length, 0));
    const values = this.optimizer.differentiate(() => {
      if (losses.length === 0) return [];
      const terms = this.trainable.losses(picks, new Random(this.seed, this.update, share));
      return picks.flatMap((examples, pool) => {
        const term = terms[pool];
        if (examples.length === 0) return [];
        if (term?.size !== examples.length)
          throw new RangeError(`Pool ${pool} needs one loss for each pick.`);
        return [{ term, scale: 1 / this.samplers[pool].batch }];
      });
    });
    let start = 0;
    for (const part of values) {
      losses.set(part, start);
      start += part.length;
    }
    return { gradient: this.optimizer.gradient, losses };
  }
}
