import { constants } from 'node:os';
import { loadGgtnn, prepareOutput, printJson, terminalText, useBackend } from '@edgewise/app-kit';
import { InputError, type Place } from '@edgewise/core';
import type { Ggtnn, Tracker, TrackerState } from '@edgewise/ggtnn';
import { editsSchema, graphSchema, stepSchema, isQuestion } from '@edgewise/graph-encoding';
import { isQuestionText, parseJson, shaped } from '@edgewise/graph-io';
import { fileLabel, readLines, readStoryGraph, readText } from '@edgewise/graph-io/node';
import type { TrackFlags } from './index.js';

export async function track(path: string, flags: TrackFlags): Promise<void> {
  // Saving over the state that was restored is how a stream is continued.
  const force = flags.force || flags.save === flags.restore;
  const output = flags.save === undefined ? undefined : await prepareOutput(flags.save, { force });
  await useBackend(flags.backend);
  const model = await loadGgtnn(path);
  const tracker = await startOf(model, flags);
  const save = async (): Promise<void> => output?.write(`${JSON.stringify(tracker.save())}\n`);

  let stopping = false;
  for (const signal of output ? (['SIGINT', 'SIGTERM'] as const) : []) {
    process.on(signal, () => {
      if (stopping) return;
      stopping = true;
      process.exitCode = 128 + constants.signals[signal];
      process.stdin.destroy();
    });
  }
  try {
    let line = 0;
    for await (const text of readLines('-')) {
      if (stopping) break;
      line++;
      if (text.trim() !== '')
        await printJson(await follow(model, tracker, text.trim(), { file: fileLabel('-'), line }));
    }
  } catch (error) {
    if (!stopping) throw error;
  } finally {
    await save();
  }
}

async function startOf(model: Ggtnn, { from, restore }: TrackFlags): Promise<Tracker> {
  try {
    const tracker = model.track(from === undefined ? undefined : await readStoryGraph(from));
    if (restore !== undefined) tracker.restore(parseJson(await readText(restore)) as TrackerState);
    return tracker;
  } catch (error) {
    throw error instanceof InputError ? error.within({ file: from ?? restore }) : error;
  }
}

/** A bad line changes nothing and is answered with its error, since ending a live stream would lose its state. */
async function follow(model: Ggtnn, tracker: Tracker, text: string, place: Place): Promise<object> {
  try {
    if (text.startsWith('{'))
      return await followJson(model, tracker, parseJson(text, place) as Record<string, unknown>);
    return await (isQuestionText(text) ? tracker.ask(text) : tracker.read(text));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { message } = error.within(place);
    process.stderr.write(`error: ${terminalText(message)}\n`);
    process.exitCode ??= 2;
    return { error: message };
  }
}

/** A line of a log, whose own edits are not looked at, or a correction. */
async function followJson(model: Ggtnn, tracker: Tracker, fields: Record<string, unknown>): Promise<object> {
  if (fields.correct !== undefined) {
    const edits = shaped(editsSchema, fields.correct, 'correction', {});
    if (!edits.add && !edits.remove)
      throw new InputError('This correction has no edits.', 'Give it "add" or "remove".');
    tracker.correct(edits);
    return { corrected: true, ...edits };
  }
  if (fields.initial !== undefined && fields.steps === undefined) {
    tracker.restore(model.track(shaped(graphSchema, fields.initial, 'graph', {})).save());
    return { initial: tracker.graph() };
  }
  const step = shaped(stepSchema, fields, 'step', {});
  return isQuestion(step) ? tracker.ask(step.question) : tracker.read(step.text);
}
