import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { decodeRecords } from '@edgewise/tfrecord-io';
import protobuf from 'protobufjs';
import { expect, onTestFinished, test } from 'vitest';
import { EventWriter } from '../src/event-writer.js';

const Event = protobuf
  .parse(
    `syntax = "proto3";
    message Value { string tag = 1; float simple_value = 2; }
    message Summary { repeated Value value = 1; }
    message SessionLog { int32 status = 1; }
    message Event { double wall_time = 1; int64 step = 2; string file_version = 3; Summary summary = 5; SessionLog session_log = 7; }`,
  )
  .root.lookupType('Event');

test('writes the version, where the run starts, and each scalar', () => {
  const folder = mkdtempSync(join(tmpdir(), 'edgewise-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const writer = new EventWriter(join(folder, 'run'), 40);
  writer.scalars(41, { loss: 0.5, accuracy: 0.25 });
  writer.flush();

  const events = [...decodeRecords(readFileSync(writer.path))].map((data) => Event.decode(data).toJSON());
  const value = [
    { tag: 'loss', simpleValue: 0.5 },
    { tag: 'accuracy', simpleValue: 0.25 },
  ];
  expect(events).toMatchObject([
    { fileVersion: 'brain.Event:2' },
    { step: '40', sessionLog: { status: 1 } },
    { step: '41', summary: { value } },
  ]);
  expect(events[2].wallTime).toBeGreaterThan(1.7e9);
  expect(basename(writer.path)).toContain('tfevents');
});
