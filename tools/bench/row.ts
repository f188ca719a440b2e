/** The usual size, or ten times that. */
export type Scale = 1 | 10;

export interface Timing {
  seconds: number;
  /** For training: the batch over the median update's time. */
  examplesPerSecond?: number;
}

/** One kind of work. Its files are named relative to the benchmark's scratch folder. */
export interface Row {
  name: string;
  /** The usual size, in words. */
  size: string;
  /** The work has no size to grow. */
  fixed?: boolean;
  /** At the usual size, short work is run this often, and the median counts. */
  repeats?: number;
  /** It reads the shared data, and is skipped where that is absent. */
  needsShared?: boolean;
  /** Writes the input files, untimed. */
  prepare?(scale: Scale): unknown;
  /** Runs in a process of its own. Rows import what they need here, so that its memory is theirs alone. */
  library(scale: Scale): Promise<Timing>;
  /** The arguments of `edgewise`. The whole process is timed. */
  command(scale: Scale): string[];
  /** The most seconds that the command should take at the usual size. */
  commandTarget?: number;
  /** The script in the shared `peer` folder, and its arguments. */
  peer?: string[];
  /** The row that this one should beat 1.6 times, with twice the threads. */
  doubles?: string;
}

export async function timed(work: () => unknown): Promise<Timing> {
  const start = performance.now();
  await work();
  return { seconds: (performance.now() - start) / 1000 };
}

/** The time since the process began. */
export async function timedCold(work: () => unknown): Promise<Timing> {
  await work();
  return { seconds: performance.now() / 1000 };
}
