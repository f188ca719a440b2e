/** Where a fault is. Give as much as is known. */
export interface Place {
  file?: string;
  /** Counts from 1. */
  line?: number;
  /** A place that is not a line, such as `record 3, byte 1024`. */
  at?: string;
}

/** A fault in what the user supplied. Commands print its message with no stack trace and exit with 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  /** The message reads `file:line: problem fix`, so write `problem` and `fix` as whole sentences. */
  constructor(
    readonly problem: string,
    readonly fix: string = '',
    readonly place: Place = {},
  ) {
    super([describePlace(place), problem, fix].filter(Boolean).join(' '));
  }

  /** The same error, with the parts of its place that were unknown where it was thrown. */
  within(place: Place): InputError {
    const { file = place.file, line = place.line, at = place.at } = this.place;
    return new InputError(this.problem, this.fix, { file, line, at });
  }
}

function describePlace({ file, line, at }: Place): string {
  const position = line === undefined ? file : file ? `${file}:${line}` : `line ${line}`;
  const parts = [position, at].filter(Boolean);
  return parts.length > 0 ? `${parts.join(', ')}:` : '';
}

/** A user's text, quoted, escaped and cut short, so that it is safe in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
