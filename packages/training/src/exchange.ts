import type { ShareResult } from './learner.js';

export interface ExchangeLayout {
  threads: number;
  /** How many floats a gradient and a batch's losses take. */
  weights: number;
  losses: number;
}

/** Each thread's counter has a cache line to itself. */
const COUNTER_STRIDE = 32;
const FAILED = -1;
/** Waking a sleeping thread can take longer than a small update, so a waiter spins for a moment first. */
const SPIN_MS = 0.5;

/**
 * Shared memory through which threads swap their shares' results. Every thread then adds them in the same
 * order and makes the same update, so weights never travel and there is one wait an update.
 */
export class Exchange {
  /** Per thread, how many updates it has published. */
  private readonly counters: Int32Array;
  /** Two sets, used in turn, since a thread may publish its next result while another still reads its last. */
  private readonly results: ShareResult[][];

  constructor(
    readonly layout: ExchangeLayout,
    readonly buffer: SharedArrayBuffer = new SharedArrayBuffer(
      4 * layout.threads * (COUNTER_STRIDE + 2 * (layout.weights + layout.losses)),
    ),
  ) {
    this.counters = new Int32Array(buffer, 0, layout.threads * COUNTER_STRIDE);
    const floats = new Float32Array(buffer, this.counters.byteLength);
    let end = 0;
    const take = (size: number): Float32Array => floats.subarray(end, (end += size));
    this.results = [0, 1].map(() =>
      Array.from({ length: layout.threads }, () => ({
        gradient: take(layout.weights),
        losses: take(layout.losses),
      })),
    );
  }

  publish(update: number, share: number, { gradient, losses }: ShareResult): void {
    const slot = this.results[update % 2][share];
    slot.gradient.set(gradient);
    slot.losses.set(losses);
    this.signal(share, update + 1);
  }

  fail(share: number): void {
    this.signal(share, FAILED);
  }

  /** Waits for every share. Undefined if a thread has failed, or if `patience` milliseconds bring no news. */
  collect(update: number, patience: number = Infinity): ShareResult[] | undefined {
    const spinUntil = performance.now() + SPIN_MS;
    for (let counter = 0; counter < this.counters.length; counter += COUNTER_STRIDE) {
      for (let seen; (seen = Atomics.load(this.counters, counter)) <= update;) {
        if (seen === FAILED) return undefined;
        if (performance.now() < spinUntil) continue;
        if (Atomics.wait(this.counters, counter, seen, patience) === 'timed-out') return undefined;
      }
    }
    return this.results[update % 2];
  }

  private signal(share: number, value: number): void {
    Atomics.store(this.counters, share * COUNTER_STRIDE, value);
    Atomics.notify(this.counters, share * COUNTER_STRIDE);
  }
}
