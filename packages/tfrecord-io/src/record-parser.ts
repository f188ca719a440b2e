import { checkLimit, InputError, LIMITS, type Place } from '@edgewise/core';
import { FRAME_BYTES, HEADER_BYTES, isHeader, maskedChecksum, uint32At } from './frame.js';

export interface ReadOptions<Value = Uint8Array> {
  /** Such as `decodeExample`. A record that it refuses is a bad record. Default: the bytes. */
  decode?: (data: Uint8Array) => Value;
  /**
   * Giving this opts in to skipping bad records. It gets each one's error and the count so far.
   * After a damaged length, everything up to the next sound header counts as one.
   */
  onSkip?: (error: InputError, skipped: number) => void;
  /** For messages. */
  file?: string;
}

const RESTORE = 'Copy or write the file again, or choose to skip bad records.';

/** Turns chunks of an uncompressed file, cut anywhere, into records. It holds only bytes that it was given. */
export class RecordParser<Value = Uint8Array> {
  private held: Uint8Array[] = [];
  private heldBytes = 0;
  /** How many held bytes it takes to get further. */
  private wanted = HEADER_BYTES;
  /** Where the held bytes start in the file. */
  private offset = 0;
  private record = 1;
  private skipped = 0;
  private searching = false;

  constructor(private readonly options: ReadOptions<Value> = {}) {}

  /** The record that comes next. */
  get place(): Place {
    return { file: this.options.file, at: `record ${this.record}, byte ${this.offset}` };
  }

  /** The records that `chunk` completes. They may be views of it, so it must not be reused. */
  *push(chunk: Uint8Array): Generator<Value> {
    // A plain view, since a Buffer's own subarray is several times slower.
    let rest = new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
    while (this.heldBytes > 0 && this.heldBytes + rest.length >= this.wanted) {
      const missing = this.searching ? rest.length : this.wanted - this.heldBytes;
      this.hold(rest.subarray(0, missing));
      rest = rest.subarray(missing);
      yield* this.parse(this.release());
    }
    if (this.heldBytes > 0) this.hold(rest);
    else yield* this.parse(rest);
  }

  /** Call it after the last chunk. */
  end(): void {
    if (this.heldBytes === 0 || this.searching) return;
    const part = this.wanted === HEADER_BYTES ? "this record's header" : 'this record';
    this.reject(
      new InputError(`The file ends ${this.heldBytes} of ${this.wanted} bytes into ${part}.`, RESTORE),
    );
  }

  private *parse(bytes: Uint8Array): Generator<Value> {
    const { decode } = this.options;
    let at = 0;
    for (this.wanted = HEADER_BYTES; at + HEADER_BYTES <= bytes.length;) {
      const size = this.frameSize(bytes, at);
      if (size === undefined) {
        at++;
        this.offset++;
        continue;
      }
      if (at + size > bytes.length) {
        this.wanted = size;
        break;
      }
      const data = bytes.subarray(at + HEADER_BYTES, at + size - 4);
      let value: Value | undefined;
      let sound = false;
      try {
        if (maskedChecksum(data) !== uint32At(bytes, at + size - 4)) {
          throw new InputError("The record's data does not match its checksum.", RESTORE);
        }
        value = decode ? decode(data) : (data as Value);
        sound = true;
        this.record++;
      } catch (error) {
        this.reject(error);
      }
      at += size;
      this.offset += size;
      if (sound) yield value as Value;
    }
    this.hold(bytes.subarray(at));
  }

  /** The bytes in the frame that starts at `at`, or undefined if none does. */
  private frameSize(bytes: Uint8Array, at: number): number | undefined {
    const length = uint32At(bytes, at) + uint32At(bytes, at + 4) * 2 ** 32;
    if (length <= LIMITS.recordBytes.most && isHeader(bytes, at)) {
      this.searching = false;
      return length + FRAME_BYTES;
    }
    if (this.searching) return undefined;
    // A sound record that is too large is not damage, so it is never skipped.
    if (isHeader(bytes, at)) checkLimit('recordBytes', length, this.place);
    const doubt = this.offset === 0 ? ', so this is damaged or is not a TFRecord file' : '';
    this.reject(new InputError(`The record's length does not match its checksum${doubt}.`, RESTORE));
    this.searching = true;
    return undefined;
  }

  private reject(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    const placed = error.within(this.place);
    if (!this.options.onSkip) throw placed;
    this.record++;
    this.options.onSkip(placed, ++this.skipped);
  }

  private hold(bytes: Uint8Array): void {
    if (bytes.length > 0) this.held.push(bytes);
    this.heldBytes += bytes.length;
  }

  private release(): Uint8Array {
    const joined = new Uint8Array(this.heldBytes);
    let at = 0;
    for (const part of this.held) {
      joined.set(part, at);
      at += part.length;
    }
    this.held = [];
    this.heldBytes = 0;
    return joined;
  }
}

/** The records of a whole uncompressed file. */
export function* decodeRecords<Value = Uint8Array>(
  bytes: Uint8Array,
  options?: ReadOptions<Value>,
): Generator<Value> {
  const parser = new RecordParser(options);
  yield* parser.push(bytes);
  parser.end();
}

/** The records of an uncompressed stream, such as the body of a `fetch`. */
export async function* streamRecords<Value = Uint8Array>(
  chunks: AsyncIterable<Uint8Array>,
  options?: ReadOptions<Value>,
): AsyncGenerator<Value> {
  const parser = new RecordParser(options);
  for await (const chunk of chunks) for (const value of parser.push(chunk)) yield value;
  parser.end();
}
