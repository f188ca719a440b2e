import type { Random } from '@edgewise/core';
import type { ExamplePool } from '@edgewise/nn';

/** Keeps a solved example drawable, and the total above zero. */
const LEAST_WEIGHT = 1e-9;

/** Draws a pool's batches. A draw or a new loss costs O(log size). */
export class Sampler {
  readonly batch: number;
  private readonly size: number;
  private readonly hard: number;
  /** A sum tree: node n is the sum of nodes 2n and 2n + 1, and example i is node size + i. */
  private readonly tree: Float64Array;

  constructor({ size, batch, hardShare }: ExamplePool) {
    this.size = size;
    this.batch = Math.min(batch, size);
    this.hard = Math.floor(this.batch * hardShare);
    this.tree = new Float64Array(this.hard > 0 ? 2 * size : 0);
    this.restore(new Float32Array(this.tree.length / 2).fill(1));
  }

  draw(random: Random): Int32Array {
    // Floyd's sampling: distinct examples in time that depends only on how many.
    const uniform = new Set<number>();
    for (let last = this.size - (this.batch - this.hard); last < this.size; last++) {
      const example = random.below(last + 1);
      uniform.add(uniform.has(example) ? last : example);
    }
    const picks = new Int32Array(this.batch);
    picks.set([...uniform]);
    for (let i = uniform.size; i < this.batch; i++) picks[i] = this.find(random.uniform() * this.tree[1]);
    return picks;
  }

  record(example: number, loss: number): void {
    if (this.hard === 0) return;
    const { tree } = this;
    tree[this.size + example] = Math.fround(Math.min(1, Math.max(LEAST_WEIGHT, loss)));
    // Summed afresh, never adjusted, so that a restored tree is the same to the last bit.
    for (let node = (this.size + example) >> 1; node >= 1; node >>= 1)
      tree[node] = tree[2 * node] + tree[2 * node + 1];
  }

  save(): Float32Array {
    return new Float32Array(this.tree.subarray(this.size));
  }

  restore(weights: Float32Array): void {
    if (this.hard === 0) return;
    const { tree } = this;
    tree.set(weights, this.size);
    for (let node = this.size - 1; node >= 1; node--) tree[node] = tree[2 * node] + tree[2 * node + 1];
  }

  private find(mass: number): number {
    let node = 1;
    while (node < this.size) {
      node *= 2;
      if (mass >= this.tree[node]) mass -= this.tree[node++];
    }
    return node - this.size;
  }
}
