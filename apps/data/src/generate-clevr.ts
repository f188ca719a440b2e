import { existsSync } from 'node:fs';
import { prepareOutput } from '@edgewise/app-kit';
import { InputError } from '@edgewise/core';
import { CLEVR_TYPES, generateClevr } from '@edgewise/datagen';
import { encodeOctavian, formatExamples, OctavianVocabulary } from '@edgewise/graph-io';
import { isRecordPath, readText, vocabularyBeside } from '@edgewise/graph-io/node';
import { encodeRecord, shardPaths } from '@edgewise/tfrecord-io';
import { writeRecords } from '@edgewise/tfrecord-io/node';
import type { ClevrFlags } from './generate-commands.js';
import { asJsonArray, outputFormat } from './output-format.js';

export async function writeClevr(flags: ClevrFlags): Promise<void> {
  const format =
    flags.format === undefined && isRecordPath(flags.out)
      ? 'tfrecords'
      : outputFormat(flags, { yaml: 'yaml', yml: 'yaml', tfrecords: 'tfrecords' });
  if (format === 'tfrecords') return writeOctavian(flags);
  if (flags.vocab !== undefined)
    throw new InputError('Only TFRecords have a vocabulary.', 'Leave out --vocab.');
  const out = await prepareOutput(flags.out, flags);
  const documents = formatExamples(generateClevr(flags), format === 'json' ? 'jsonl' : format, CLEVR_TYPES);
  await out.write(format === 'json' ? asJsonArray(documents) : documents);
}

/** Files in one folder share a vocabulary. It only ever grows, so the earlier ones stay readable. */
async function writeOctavian(flags: ClevrFlags): Promise<void> {
  if (flags.out === '-' && flags.vocab === undefined) {
    throw new InputError(
      'Records on standard output need a place for their vocabulary.',
      'Add --vocab FILE.',
    );
  }
  const outputs = await Promise.all(shardPaths(flags.out).map((path) => prepareOutput(path, flags)));
  const file = flags.vocab ?? vocabularyBeside(flags.out);
  const saved = async (): Promise<string | undefined> => (existsSync(file) ? readText(file) : undefined);
  const before = await saved();
  const vocabulary = new OctavianVocabulary(before, file);
  const known = before === undefined ? '' : vocabulary.toText();

  async function* records(wrap: (data: Uint8Array) => Uint8Array): AsyncGenerator<Uint8Array> {
    for (const example of generateClevr({ ...flags, types: flags.types ?? ['StationProperty'] })) {
      yield wrap(encodeOctavian(example, vocabulary));
    }
    // This runs before the records get their name, so they are never there without their tokens.
    if (vocabulary.toText() === known) return;
    if ((await saved()) !== before) {
      throw new InputError(
        'Another run changed this vocabulary meanwhile.',
        'Run them one after the other.',
        { file },
      );
    }
    await (await prepareOutput(file, { force: true })).write(vocabulary.toText());
  }

  const isOneFile = outputs[0].path === flags.out && !/\.(zz|zlib)$/i.test(flags.out);
  await (isOneFile
    ? outputs[0].write(records(encodeRecord))
    : writeRecords(
        flags.out,
        records((data) => data),
      ));
}
