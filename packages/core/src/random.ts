/** Seeded random numbers (sfc32): the same seeds give the same sequence on every platform. */
export class Random {
  private a: number;
  private b: number;
  private c: number;
  private counter = 1;

  /** Several seeds name a stream, so `new Random(seed, update)` needs no saved state to be replayed. */
  constructor(...seeds: (number | string)[]) {
    [this.a, this.b, this.c] = [0x9e3779b9, 0x243f6a88, 0xb7e15162];
    for (const character of JSON.stringify(seeds)) {
      this.a ^= character.codePointAt(0)!;
      this.b = Math.imul(this.b ^ this.uint32(), 0x85ebca6b);
    }
    for (let round = 0; round < 12; round++) this.uint32();
  }

  uint32(): number {
    const result = (this.a + this.b + this.counter++) | 0;
    this.a = this.b ^ (this.b >>> 9);
    this.b = (this.c + (this.c << 3)) | 0;
    this.c = (((this.c << 21) | (this.c >>> 11)) + result) | 0;
    return result >>> 0;
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number in [0, count). */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** A whole number from `least` to `most`, both included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  /** Mean 0, deviation 1. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Up to `count` items from distinct positions, in random order. */
  sample<T>(items: Iterable<T>, count: number): T[] {
    const copy = [...items];
    const size = Math.min(count, copy.length);
    for (let i = 0; i < size; i++) {
      const j = i + this.below(copy.length - i);
      [copy[i], copy[j]] = [copy[j], copy[i]];
    }
    return copy.slice(0, size);
  }

  shuffled<T>(items: Iterable<T>): T[] {
    return this.sample(items, Infinity);
  }
}
