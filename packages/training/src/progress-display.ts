import type { Progress } from './train.js';

/** The part of pino's interface that training uses. */
export interface TrainingLogger {
  /** `silent` also hides the progress bar. */
  level?: string;
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}

export interface ProgressDisplay {
  show(progress: Progress): void;
  close(): void;
}

/** The part of a terminal's stream that the bar uses. */
export interface Terminal {
  columns: number;
  write(text: string): unknown;
}

const BAR_CELLS = 20;

/** One line that redraws itself, with the time left and the latest validation. */
export function progressBar(terminal: Terminal): ProgressDisplay {
  let figures = '';
  let drawn = -Infinity;
  return {
    show({ update, updates, loss, seconds, secondsLeft, validation }) {
      if (validation)
        figures = Object.entries(validation)
          .map(([name, value]) => `  ${name} ${value.toPrecision(3)}`)
          .join('');
      if (seconds - drawn < 0.1 && update < updates) return;
      drawn = seconds;
      const bar = '█'.repeat(Math.floor((BAR_CELLS * update) / updates)).padEnd(BAR_CELLS, '░');
      const time = update < updates ? `${duration(secondsLeft)} left` : duration(seconds);
      const line = `${bar} ${update}/${updates}  ${time}  loss ${loss.toPrecision(3)}${figures}`;
      // A line that wrapped could not be redrawn.
      terminal.write(`\r${line.slice(0, (terminal.columns || 80) - 1)}\x1b[K`);
    },
    close() {
      if (drawn > -Infinity) terminal.write('\n');
    },
  };
}

/** A line for each validation, and one every two seconds between them. */
export function progressLog(logger: TrainingLogger): ProgressDisplay {
  let logged = 0;
  return {
    show({ update, updates, loss, seconds, secondsLeft, validation }) {
      if (!validation && seconds - logged < 2 && update < updates) return;
      logged = seconds;
      const fields = {
        update,
        updates,
        loss: Number(loss.toPrecision(4)),
        secondsLeft: Math.ceil(secondsLeft),
        validation,
      };
      logger.info(fields, validation ? 'validated' : 'training');
    },
    close() {},
  };
}

function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}
