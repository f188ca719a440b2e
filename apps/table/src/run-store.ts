// A folder of results keeps each run in a file of its own, so that a restart loses only the runs in progress.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { prepareOutput } from '@edgewise/app-kit';
import { InputError } from '@edgewise/core';
import { parseJson } from '@edgewise/graph-io';
import { readText } from '@edgewise/graph-io/node';
import * as z from 'zod';
import type { Plan, Score } from './suite.js';
import { SUITES } from './suites.js';

export interface RunLabel extends Omit<Plan, 'cost'> {
  /** A hash of all the rest of the label. */
  key: string;
  suite: string;
  task: string;
  preset: string;
  variant: string;
  seed: number;
}

export interface Measurement {
  /** Empty if the run failed. */
  scores: Record<string, Score>;
  failure?: string;
  overlap?: number;
  /** Of the whole run, with its data and its tests. */
  seconds: number;
  /** The training's own figures: updates, parameters, seconds, kernels and so on. */
  training?: Record<string, unknown>;
}

export interface Run extends RunLabel, Measurement {
  version: string;
  /** ISO 8601. */
  finished: string;
}

const share = z.number().min(0).max(1);

const runSchema: z.ZodType<Run> = z.object({
  key: z.string().regex(/^[\da-f]+$/),
  version: z.string().regex(/^[\w.+-]+$/),
  suite: z.enum(SUITES.map(({ name }) => name)),
  task: z.string(),
  preset: z.string(),
  variant: z.string(),
  examples: z.int().min(1),
  seed: z.int(),
  scores: z.record(z.string(), z.object({ count: z.int(), accuracy: share })),
  failure: z.string().optional(),
  overlap: share.optional(),
  data: z.string(),
  supervision: z.string(),
  fingerprint: z.string(),
  settings: z.unknown(),
  seconds: z.number(),
  training: z.record(z.string(), z.unknown()).optional(),
  finished: z.string(),
});

export function runName({ key, version }: Pick<Run, 'key' | 'version'>): string {
  return `${key}-${version}`;
}

export async function saveRun(folder: string, run: Run): Promise<void> {
  const output = await prepareOutput(join(folder, 'runs', `${runName(run)}.json`), { force: true });
  await output.write(`${JSON.stringify(run, undefined, 2)}\n`);
}

export function holdsRuns(folder: string): boolean {
  return existsSync(join(folder, 'runs'));
}

/** Oldest first. A file that is not a run goes to `onDamaged`. */
export async function loadRuns(folder: string, onDamaged: (error: InputError) => void): Promise<Run[]> {
  const runs: Run[] = [];
  const names = holdsRuns(folder) ? await readdir(join(folder, 'runs')) : [];
  for (const name of names.filter((each) => each.endsWith('.json')).sort()) {
    const file = join(folder, 'runs', name);
    try {
      runs.push(runSchema.parse(parseJson(await readText(file))));
    } catch (error) {
      if (!(error instanceof InputError || error instanceof z.ZodError)) throw error;
      onDamaged(
        new InputError('This is not a whole run.', 'Delete it, and run that matrix again.', { file }),
      );
    }
  }
  return oldestFirst(runs);
}

export function oldestFirst(runs: Run[]): Run[] {
  return runs.toSorted((one, other) => Date.parse(one.finished) - Date.parse(other.finished));
}
