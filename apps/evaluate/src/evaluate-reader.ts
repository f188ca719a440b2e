import { buildModel } from '@edgewise/app-kit';
import { streamReaderExamples } from '@edgewise/graph-io/node';
import { Reader, type Exercise, type ReaderEvaluation } from '@edgewise/mac-reader';
import type { ModelFile } from '@edgewise/nn';

/** The files are streamed, so their size does not matter. A refusal counts as a miss. */
export async function evaluateReader(
  file: ModelFile,
  paths: string[],
  modelPath: string,
): Promise<ReaderEvaluation> {
  async function* exercises(): AsyncGenerator<Exercise> {
    for (const path of paths) yield* streamReaderExamples(path);
  }
  return (await buildModel(Reader, file, modelPath)).evaluate(exercises());
}
