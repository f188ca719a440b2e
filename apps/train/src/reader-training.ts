import { statSync } from 'node:fs';
import { buildModel, print, readModelFile, terminalText } from '@edgewise/app-kit';
import { graphCourse, type GraphCourse } from '@edgewise/datagen';
import type { ReaderExample } from '@edgewise/graph-encoding';
import { Reader, resolveReaderConfig } from '@edgewise/mac-reader';
import type { ClevrFlags, GraphFlags } from './reader-commands.js';
import { clevrRecipe, graphSettings, readerJob } from './reader-recipes.js';
import { runTraining } from './run-training.js';
import { overridesOf } from './training-flags.js';

/** Held-out questions, during training and at its end. A true answer takes a pass over a large graph, so it gets fewer. */
const [VALIDATION, TEST, TEST_NODE_PASSES] = [63, 1000, 10_000_000];

export async function trainClevr(files: string[], flags: ClevrFlags): Promise<void> {
  const overrides = await overridesOf(flags);
  // A mistyped setting is refused before the data is read.
  resolveReaderConfig(flags.preset, overrides);
  await runTraining(flags, async () => {
    const perFile: ReaderExample[][] = [];
    for (const file of files)
      perFile.push(await (await import('@edgewise/graph-io/node')).readReaderExamples(file));
    return readerJob(
      clevrRecipe({ ...flags, overrides, given: files.length > 0 ? perFile.flat() : undefined }),
    );
  });
}

export async function trainGraph(flags: GraphFlags): Promise<void> {
  const { seed, examples: count, out } = flags;
  const overrides = await overridesOf(flags);
  resolveReaderConfig('default', overrides);
  const [{ parseQuestionTemplates }, { readGraph, readText }] = await Promise.all([
    import('@edgewise/graph-io'),
    import('@edgewise/graph-io/node'),
  ]);
  let made: GraphCourse | undefined;
  let tests = TEST;
  await runTraining(flags, async () => {
    const path = flags.questions;
    const templates = path === undefined ? undefined : parseQuestionTemplates(await readText(path), path);
    const graph = await readGraph(flags.graph);
    made = graphCourse(graph, { count, seed, templates });
    tests = Math.max(VALIDATION, Math.min(TEST, Math.floor(TEST_NODE_PASSES / graph.nodes.length)));
    const config = resolveReaderConfig('default', { ...graphSettings(made.course), ...overrides });
    return readerJob({ config, seed, course: made.course, validation: made.exercises(VALIDATION, -seed) });
  });
  if (!made || process.exitCode || !statSync(out).isFile()) return;

  const reader = await buildModel(Reader, await readModelFile(out), out);
  const { byType, ...total } = await reader.evaluate(made.exercises(tests));
  const percent = (share: number): string => `${Math.floor(1000 * share + 1e-9) / 10}%`;
  const lines = [
    `Accuracy on held-out nodes: ${percent(total.accuracy)} of ${total.count} questions (${percent(total.refused)} refused).`,
    ...Object.entries(byType)
      .filter(([, { accuracy }]) => accuracy < 0.95)
      .map(([type, { accuracy, count: asked }]) => `  ${type}: ${percent(accuracy)} of ${asked}`),
    `Ask it with \`edgewise ask ${out} --graph ${flags.graph}\`. Some questions to try:`,
    ...made.suggestions.map((question) => `  ${question}`),
  ];
  for (const line of lines.map(terminalText)) {
    if (flags.json) process.stderr.write(`${line}\n`);
    else await print(line);
  }
}
