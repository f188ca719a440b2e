import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { encodeRecord } from '@edgewise/tfrecord-io';
import protobuf, { type Writer } from 'protobufjs/minimal.js';

/** The keys of TensorFlow's `event.proto` and `summary.proto`: field number * 8 + wire type. */
const EVENT = { wallTime: 0x09, step: 0x10, fileVersion: 0x1a, summary: 0x2a, sessionLog: 0x3a };
const SUMMARY = { value: 0x0a, tag: 0x0a, simpleValue: 0x15 };
const SESSION = { status: 0x08, start: 1 };

const FLUSH_MILLISECONDS = 1000;

/** Writes scalars to a new TensorBoard event file. `tensorboard --logdir` shows each folder as one run. */
export class EventWriter {
  readonly path: string;
  private pending: Uint8Array[] = [];
  private flushedAt = 0;

  /** TensorBoard drops what the folder's earlier files hold from `firstStep` on, so a resumed run is one curve. */
  constructor(folder: string, firstStep: number = 0) {
    mkdirSync(folder, { recursive: true });
    // TensorBoard reads a folder's files in the order of their names.
    this.path = join(folder, `events.out.tfevents.${(Date.now() / 1000).toFixed(3)}.${process.pid}`);
    this.add(0, (event) => event.uint32(EVENT.fileVersion).string('brain.Event:2'));
    this.add(firstStep, (event) =>
      event.uint32(EVENT.sessionLog).fork().uint32(SESSION.status).uint32(SESSION.start).ldelim(),
    );
    this.flush();
  }

  /** Such as `scalars(10, { loss: 0.3 })`. Cheap enough for every update: the disk is touched once a second. */
  scalars(step: number, values: Record<string, number>): void {
    this.add(step, (event) => {
      event.uint32(EVENT.summary).fork();
      for (const [tag, value] of Object.entries(values)) {
        event.uint32(SUMMARY.value).fork().uint32(SUMMARY.tag).string(tag);
        event.uint32(SUMMARY.simpleValue).float(value).ldelim();
      }
      event.ldelim();
    });
    if (Date.now() - this.flushedAt >= FLUSH_MILLISECONDS) this.flush();
  }

  /** Call it when the run ends. Nothing stays open in between. */
  flush(): void {
    appendFileSync(this.path, Buffer.concat(this.pending));
    this.pending = [];
    this.flushedAt = Date.now();
  }

  private add(step: number, writeContent: (event: Writer) => void): void {
    const event = protobuf.Writer.create();
    event
      .uint32(EVENT.wallTime)
      .double(Date.now() / 1000)
      .uint32(EVENT.step)
      .int64(step);
    writeContent(event);
    this.pending.push(encodeRecord(event.finish()));
  }
}
