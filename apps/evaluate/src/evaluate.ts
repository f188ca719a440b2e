import { buildModel, print, printJson, readModelFile, useBackend } from '@edgewise/app-kit';
import { InputError } from '@edgewise/core';
import type { EvaluateFlags } from './index.js';
import { reportLines, type Evaluation } from './report.js';

export async function evaluate(path: string, files: string[], flags: EvaluateFlags): Promise<void> {
  const file = await readModelFile(path);
  await useBackend(flags.backend);
  let evaluation: Evaluation;
  if (file.kind === 'ggtnn') {
    const [{ Ggtnn }, { readStories }] = await Promise.all([
      import('@edgewise/ggtnn'),
      import('@edgewise/graph-io/node'),
    ]);
    const model = await buildModel(Ggtnn, file, path);
    const stories = [];
    for (const name of files) stories.push(await readStories(name));
    evaluation = await model.evaluate(stories.flat());
  } else {
    evaluation = await (await import('./evaluate-reader.js')).evaluateReader(file, files, path);
  }
  if (evaluation.count === 0) {
    throw new InputError(
      'There is no answer or target graph to compare with.',
      'To see what the model says, use `edgewise ask`.',
      { file: files.join(', ') },
    );
  }
  if (flags.json) return printJson(evaluation);
  for (const line of reportLines(evaluation)) await print(line);
}
