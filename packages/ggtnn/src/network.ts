import { InputError, quote } from '@edgewise/core';
import { FIRST_WORD } from '@edgewise/graph-encoding';
import { zeros, type Parameters, type Tensor } from '@edgewise/nn';
import type { GgtnnConfig } from './config.js';
import { DirectReferenceUpdate } from './direct-reference.js';
import { EdgeUpdate } from './edge-update.js';
import type { GraphBatch } from './graph-batch.js';
import { NodeAddition } from './node-addition.js';
import { NodeRemoval } from './node-removal.js';
import { NodeStateUpdate } from './node-state-update.js';
import { Output } from './output.js';
import { Propagation } from './propagation.js';
import type { Schema } from './schema.js';
import { SentenceEncoder } from './sentence-encoder.js';
import type { Part, Setup, Transformation } from './transformation.js';
import { Vocabulary } from './vocabulary.js';

/** Parts of your own. Pass the same ones to train a model and to load it. */
export interface Parts {
  /** By the names that the `transformations` settings use. A built-in name replaces that part. */
  transformations?: Record<string, Part<Transformation>>;
  nodeAddition?: Part<NodeAddition>;
  edgeUpdate?: Part<EdgeUpdate>;
  output?: Part<Output>;
}

const BUILT_IN: Record<string, Part<Transformation>> = {
  nodeStateUpdate: NodeStateUpdate,
  directReference: DirectReferenceUpdate,
  propagation: Propagation,
};

/** The parts that a configuration calls for, with their weights. */
export class Network {
  readonly vocabulary: Vocabulary;
  readonly encoder: SentenceEncoder;
  readonly nodeAddition: NodeAddition;
  readonly edgeUpdate: EdgeUpdate;
  readonly nodeRemoval?: NodeRemoval;
  readonly output?: Output;
  private readonly transformations: Record<Setup['stage'], Transformation[]>;

  constructor(
    readonly parameters: Parameters,
    readonly config: GgtnnConfig,
    readonly schema: Schema,
    parts: Parts = {},
  ) {
    const vocabulary = FIRST_WORD + schema.lexicon.words.length;
    const sentence: Setup = { config, schema, vocabulary, stage: 'sentence' };
    const question: Setup = { ...sentence, stage: 'question' };
    const answers = schema.answers.length > 0;
    this.vocabulary = new Vocabulary(config, schema);
    this.encoder = new SentenceEncoder(parameters.within('encoder'), sentence);
    this.transformations = {
      sentence: buildTransformations(parameters, sentence, parts),
      question: answers ? buildTransformations(parameters, question, parts) : [],
    };
    this.nodeAddition = new (parts.nodeAddition ?? NodeAddition)(parameters.within('nodeAddition'), sentence);
    this.edgeUpdate = new (parts.edgeUpdate ?? EdgeUpdate)(parameters.within('edgeUpdate'), sentence);
    if (schema.removesNodes) this.nodeRemoval = new NodeRemoval(parameters.within('nodeRemoval'), sentence);
    if (answers) this.output = new (parts.output ?? Output)(parameters.within('output'), question);
  }

  /** The chance of each kind of noise in training. Noise is about names, so a model with none has none. */
  get noise(): number {
    return this.schema.hasNames && !this.schema.latent ? this.config.noise : 0;
  }

  /** Node states after a stage's transformations, [nodes, state], from `carried` or else from zero. */
  states(stage: Setup['stage'], graphs: GraphBatch, carried?: Tensor): Tensor {
    const start = carried ?? zeros(graphs.nodeCount, this.config.stateWidth);
    return this.transformations[stage].reduce((state, part) => part.apply(graphs, state), start);
  }
}

function buildTransformations(parameters: Parameters, setup: Setup, parts: Parts): Transformation[] {
  const { config, stage } = setup;
  const known = new Map(Object.entries({ ...BUILT_IN, ...parts.transformations }));
  const [names, rounds] =
    stage === 'sentence'
      ? [config.transformations, config.rounds]
      : [config.questionTransformations, config.questionRounds];
  return names.flatMap((name, place) => {
    if ((name === 'directReference' && !config.directReference) || (name === 'propagation' && rounds === 0))
      return [];
    const part = known.get(name);
    if (!part) {
      throw new InputError(
        `There is no transformation called ${quote(name)}.`,
        `Use ${[...known.keys()].join(', ')}, or pass your own to the library in \`parts\`.`,
      );
    }
    return [new part(parameters.within(stage).within(`${place}-${name}`), setup)];
  });
}
