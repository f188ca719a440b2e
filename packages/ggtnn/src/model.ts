import { InputError, quote } from '@edgewise/core';
import type { Graph, Story } from '@edgewise/graph-encoding';
import { decodeModel, encodeModel, Parameters, ready, type ModelFile } from '@edgewise/nn';
import * as z from 'zod';
import { parseConfig, type GgtnnConfig } from './config.js';
import { evaluateStories, type Evaluation } from './evaluation.js';
import { graphOf } from './live-graph.js';
import { Network, type Parts } from './network.js';
import { Runner, type Reading, type Reply } from './runner.js';
import { parseSchema, type Schema } from './schema.js';
import { runStories } from './story-run.js';
import { Tracker } from './tracker.js';

/** What a model was trained for, such as `{ name: 'automaton', rule: 30 }`. The network never sees it. */
export interface Task {
  name: string;
  [detail: string]: unknown;
}

const storedConfig = z.object({
  settings: z.unknown(),
  task: z.looseObject({ name: z.string() }).optional(),
});

/** A GGT-NN: it reads a story, edits a graph after each sentence, and answers from that graph. */
export class Ggtnn {
  static readonly kind = 'ggtnn';
  private readonly runner: Runner;

  constructor(
    private readonly network: Network,
    readonly task?: Task,
    /** How it was trained, as its file records. */
    public training?: ModelFile['training'],
  ) {
    this.runner = new Runner(network);
  }

  static async fromFile(file: ModelFile, parts?: Parts): Promise<Ggtnn> {
    const { data } = storedConfig.safeParse(file.config);
    if (file.kind !== Ggtnn.kind || !data) {
      throw new InputError(
        `This ${quote(file.kind)} model is not a whole GGT-NN.`,
        'Use a model trained on stories.',
      );
    }
    const [config, schema] = [parseConfig(data.settings), parseSchema(file.vocabulary)];
    await ready();
    const network = Parameters.restore(
      file.tensors,
      (parameters) => new Network(parameters, config, schema, parts),
    );
    return new Ggtnn(network, data.task, file.training);
  }

  static async load(bytes: Uint8Array, parts?: Parts): Promise<Ggtnn> {
    return Ggtnn.fromFile(decodeModel(bytes), parts);
  }

  get config(): GgtnnConfig {
    return this.network.config;
  }

  get schema(): Schema {
    return this.network.schema;
  }

  toFile(): ModelFile {
    const { config, schema, task, training } = this;
    const tensors = this.network.parameters.save();
    return { kind: Ggtnn.kind, config: { settings: config, task }, vocabulary: schema, training, tensors };
  }

  save(): Uint8Array {
    return encodeModel(this.toFile());
  }

  /** One result per step of each story, from its text and initial graph alone. */
  async run(
    stories: readonly Story[],
    { graphs = false }: { graphs?: boolean } = {},
  ): Promise<(Reading | Reply)[][]> {
    const results = stories.map((): (Reading | Reply)[] => []);
    runStories(this.runner, stories, ({ story, result, graph }) => {
      results[story].push(
        graphs && 'text' in result ? { ...result, graph: graphOf(this.network, graph) } : result,
      );
      return true;
    });
    return results;
  }

  /** Runs the stories as `run` does, and then compares with their answers and target graphs. */
  async evaluate(stories: readonly Story[]): Promise<Evaluation> {
    return evaluateStories(this.runner, stories);
  }

  track(initial?: Graph): Tracker {
    return new Tracker(this.runner, initial);
  }

  /** Frees the weights. Only a program that loads many models needs to call it. */
  dispose(): void {
    this.network.parameters.dispose();
  }
}
