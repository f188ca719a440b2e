import { InputError, quote } from '@edgewise/core';
import type { Logger } from 'pino';

export type { Logger };

/** Logs go to standard error, at the level that `EDGEWISE_LOG` names: `info` when it is not set. */
export async function createLogger(): Promise<Logger> {
  const { default: pino } = await import('pino');
  const level = process.env.EDGEWISE_LOG || 'info';
  const levels = [...Object.keys(pino.levels.values), 'silent'];
  if (!levels.includes(level)) {
    throw new InputError(`EDGEWISE_LOG is ${quote(level)}.`, `Use one of ${levels.join(', ')}.`);
  }
  // `base` would put the machine's name in every line.
  return pino({ level, base: undefined }, process.stderr);
}
