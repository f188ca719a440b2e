// TFRecords at scale: speed against @roboflow/tfrecords, flat memory over 3 GiB, and long fuzzing.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { deflateSync, gzipSync } from 'node:zlib';
import { InputError, Random } from '@edgewise/core';
import { generateClevr } from '@edgewise/datagen';
import { decodeOctavian, encodeOctavian, OctavianVocabulary } from '@edgewise/graph-io';
import { decodeSequenceExample, encodeExample, encodeRecord } from '@edgewise/tfrecord-io';
import { readRecords, writeRecords } from '@edgewise/tfrecord-io/node';
import { afterAll, describe, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 900_000 });
const folder = mkdtempSync(join(tmpdir(), 'edgewise-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** In a process of its own, so that neither the test runner's memory nor its module wrappers are measured. */
const measure = (script: string, path: string) =>
  JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', script, path], {
      encoding: 'utf8',
      cwd: import.meta.dirname,
    }),
  );

const vocabulary = new OctavianVocabulary();
const clevr = (count: number, size: 'small' | 'full') =>
  Array.from(generateClevr({ count, size, types: ['StationProperty'] }), (example) =>
    encodeOctavian(example, vocabulary),
  );
const repeated = (records: Uint8Array[], times: number) =>
  Array.from({ length: times }, () => records).flat();

describe('speed', () => {
  // Both read the file, verify both checksums and decode every feature. They take turns, and the medians count.
  const race = `
    import { readFileSync } from 'node:fs';
    import { decodeExample } from '@edgewise/tfrecord-io';
    import { readRecords } from '@edgewise/tfrecord-io/node';
    import { TFRecordsReader } from '@roboflow/tfrecords/src/tensorFlowReader.js';
    const readers = {
      async ours() {
        let count = 0;
        for await (const example of readRecords(process.argv[1], { decode: decodeExample })) count += Math.sign(example.size);
        return count;
      },
      theirs: () => new TFRecordsReader(readFileSync(process.argv[1])).length,
    };
    const runs = { ours: [], theirs: [] };
    for (let round = 0; round < 5; round++) {
      for (const [name, read] of Object.entries(readers)) {
        const start = performance.now();
        const count = await read();
        runs[name].push({ count, seconds: (performance.now() - start) / 1000 });
      }
    }
    const median = (name) => runs[name].sort((a, b) => a.seconds - b.seconds)[2];
    console.log(JSON.stringify({ ours: median('ours'), theirs: median('theirs') }));`;
  const image = () => {
    const random = new Random(1);
    return encodeExample({
      image: [Uint8Array.from({ length: 50_000 }, () => random.below(256))],
      label: [3n],
      box: Float32Array.of(0, 0, 1, 1),
    });
  };

  test.each([
    ['small networks', () => clevr(1000, 'small')],
    ['full-size networks', () => repeated(clevr(50, 'full'), 10)],
    ['50 kB images', () => repeated([image()], 300)],
  ])('%s are read twice as fast as by @roboflow/tfrecords', async (name, make) => {
    const path = join(folder, 'race.tfrecords');
    const count = await writeRecords(path, make());
    const { ours, theirs } = measure(race, path);
    const rate = ({ seconds }: { seconds: number }) => Math.round(count / seconds).toLocaleString('en');
    console.log(
      `${name}: ${rate(ours)} records/s against ${rate(theirs)}, ${(theirs.seconds / ours.seconds).toFixed(1)} times`,
    );
    expect([ours.count, theirs.count]).toEqual([count, count]);
    expect(theirs.seconds / ours.seconds).toBeGreaterThanOrEqual(2);
  });
});

test('3 GiB are written and read in flat memory', () => {
  const path = join(folder, 'large.tfrecords');
  const { written, read, mebibytes } = measure(
    `import { decodeExample, encodeExample } from '@edgewise/tfrecord-io';
    import { readRecords, writeRecords } from '@edgewise/tfrecord-io/node';
    const record = encodeExample({ bytes: [new Uint8Array(10_000).fill(7)], label: [1n] });
    const count = Math.ceil((3 * 2 ** 30) / record.length);
    const written = await writeRecords(process.argv[1], (function* () { for (let i = 0; i < count; i++) yield record; })());
    const mebibytes = [];
    let read = 0;
    for await (const _ of readRecords(process.argv[1], { decode: decodeExample })) {
      if (++read % Math.floor(count / 4) === 0) mebibytes.push(Math.round(process.resourceUsage().maxRSS / 1024));
    }
    console.log(JSON.stringify({ written, read, mebibytes }));`,
    path,
  );
  console.log(`Peak memory after writing 3 GiB and reading each quarter: ${mebibytes.join(', ')} MiB`);
  expect(statSync(path).size).toBeGreaterThan(3 * 2 ** 30);
  rmSync(path);
  expect(read).toBe(written);
  expect(mebibytes[3] - mebibytes[0]).toBeLessThan(32);
  expect(mebibytes[3]).toBeLessThan(256);
});

describe('fuzzing', () => {
  const records = clevr(4, 'small').map((data) => new Uint8Array(data));
  const plain = Buffer.concat(records.map(encodeRecord));
  const damage = (bytes: Uint8Array, random: Random) => {
    const copy = new Uint8Array(bytes);
    for (let edits = random.between(1, 3); edits > 0; edits--)
      copy[random.below(copy.length)] = random.pick([0, 255, random.below(256)]);
    return copy;
  };

  test.each([
    ['plain', plain],
    ['gzip', Buffer.concat(records.map((data) => gzipSync(encodeRecord(data))))],
    ['zlib', deflateSync(plain)],
  ])('a damaged %s file gives an error with its place, or the same records', async (name, bytes) => {
    const random = new Random(name);
    for (let run = 0; run < 10_000; run++) {
      const found: Uint8Array[] = [];
      try {
        for await (const data of readRecords(Readable.from([damage(bytes, random)]), { file: 'f' }))
          found.push(data);
      } catch (error) {
        expect((error as Error).message).toMatch(/^f, record \d+, byte \d+: /);
        continue;
      }
      expect(found).toEqual(records);
    }
  });

  test('a damaged message gives a result or an input error', () => {
    const random = new Random(1);
    for (let run = 0; run < 200_000; run++) {
      try {
        const data = damage(random.pick(records), random);
        decodeSequenceExample(data);
        decodeOctavian(data, vocabulary);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }
  });
});
