import { InputError, quote } from '@edgewise/core';
import type { LiveGraphology, PropertyGraph } from '@edgewise/graph-encoding';
import { decodeModel, encodeModel, Parameters, ready, type ModelFile } from '@edgewise/nn';
import { ArticleModel } from './article-model.js';
import { articleVocabularySchema } from './article-vocabulary.js';
import { parseReaderConfig, type ReaderConfig } from './config.js';
import { evaluate, type Exercise, type ReaderEvaluation } from './evaluation.js';
import { HopModel, hopVocabularySchema } from './hop-model.js';
import { parseVocabulary, type ReaderModel } from './model.js';
import { OpenGraph } from './open-graph.js';

/** A trained reader of either preset. */
export class Reader {
  static readonly kind = 'mac-reader';

  /** Use `load`, `fromFile` or `createReaderTrainable`. */
  constructor(
    readonly config: ReaderConfig,
    private readonly model: ReaderModel,
  ) {}

  static async load(bytes: Uint8Array): Promise<Reader> {
    return Reader.fromFile(decodeModel(bytes));
  }

  static async fromFile({ kind, config: saved, vocabulary, tensors }: ModelFile): Promise<Reader> {
    if (kind !== Reader.kind) {
      throw new InputError(
        `This model is a ${quote(kind)}, not a reader.`,
        'Train one with `edgewise train graph`.',
      );
    }
    const config = parseReaderConfig(saved);
    await ready();
    const model = Parameters.restore(tensors, (parameters): ReaderModel =>
      config.preset === 'article'
        ? new ArticleModel(parameters, config, parseVocabulary(articleVocabularySchema, vocabulary))
        : new HopModel(parameters, config, parseVocabulary(hopVocabularySchema, vocabulary)),
    );
    return new Reader(config, model);
  }

  /** Indexes a graph once, for any number of questions. It follows a graphology instance's changes until `close`. */
  open(graph: PropertyGraph | LiveGraphology): OpenGraph {
    return new OpenGraph(this.model, graph);
  }

  /** Neighbouring exercises that share a graph object share its index. */
  evaluate(exercises: Iterable<Exercise> | AsyncIterable<Exercise>): Promise<ReaderEvaluation> {
    return evaluate((graph) => this.open(graph), exercises);
  }

  toFile(): ModelFile {
    const { vocabulary, parameters } = this.model;
    return { kind: Reader.kind, config: this.config, vocabulary, tensors: parameters.save() };
  }

  save(): Uint8Array {
    return encodeModel(this.toFile());
  }

  /** Frees the weights. A program that keeps its model until it exits need not call it. */
  dispose(): void {
    this.model.parameters.dispose();
  }
}
