import { concatRows, gather, type Tensor } from '@edgewise/nn';
import type { QuestionExample, StepExample, StoryExample } from './examples.js';
import { GraphBatch } from './graph-batch.js';
import { sum, totalBy } from './losses.js';
import type { Network } from './network.js';
import type { Scene } from './scene.js';
import type { Encoding } from './sentence-encoder.js';

function batchOf(examples: { scene: Scene }[], encoding: Encoding): GraphBatch {
  const scenes = examples.map(({ scene }) => scene);
  return new GraphBatch(scenes, encoding);
}

function encode(network: Network, examples: { scene: Scene }[]): Encoding {
  return network.encoder.encode(examples.map(({ scene }) => scene.tokens));
}

/** [steps, 1]: whether each mention is a node, and of which kind. */
function mentionLoss(
  { nodeAddition }: Network,
  steps: StepExample[],
  encoding: Encoding,
): Tensor | undefined {
  if (!nodeAddition.fromMentions) return undefined;
  const [rows, kinds, labels, owners]: number[][] = [[], [], [], []];
  steps.forEach(({ scene, mentions }, step) => {
    for (const { position, kind, old } of mentions) {
      rows.push(encoding.start(scene.tokens) + position);
      kinds.push(kind);
      // An old node's mention does not show whether it would have added that node.
      labels.push(old ? -1 : Number(kind >= 0));
      owners.push(step);
    }
  });
  const losses = nodeAddition.fromMentions.apply(encoding.tokens(rows)).loss(new Int8Array(labels), kinds);
  return totalBy(losses, new Int32Array(owners), steps.length);
}

/** [steps, 1]: the node loss and the edge loss, all steps at once. */
function stepLosses(
  network: Network,
  steps: StepExample[],
  encoding: Encoding,
  graphs: GraphBatch,
  state: Tensor,
): Tensor {
  const [growths, removed] = [steps.map(({ growth }) => growth), steps.map((step) => step.removed)];
  const grown = graphs.grow(state, growths);
  return sum([
    mentionLoss(network, steps, encoding),
    network.nodeAddition.loss(graphs, state, growths),
    network.edgeUpdate.loss(grown.graphs, grown.state, growths, steps),
    network.nodeRemoval?.loss(graphs, state, removed),
  ]);
}

function questionLosses(
  network: Network,
  questions: QuestionExample[],
  encoding: Encoding,
  carried?: Tensor,
): Tensor {
  const graphs = batchOf(questions, encoding);
  return network.output!.loss(graphs, network.states('question', graphs, carried), questions);
}

/** With the graph as the only memory, every statement and every question is an example by itself. */
export function independentLosses(
  network: Network,
  steps: StepExample[],
  questions: QuestionExample[],
): (Tensor | undefined)[] {
  if (steps.length + questions.length === 0) return [undefined, undefined];
  const encoding = encode(network, [...steps, ...questions]);
  const graphs = batchOf(steps, encoding);
  return [
    steps.length > 0
      ? stepLosses(network, steps, encoding, graphs, network.states('sentence', graphs))
      : undefined,
    questions.length > 0 ? questionLosses(network, questions, encoding) : undefined,
  ];
}

/** Each node's row, given where the rows of the statement before its example start. */
function carriedRows(examples: { carry: number[] }[], starts: number[]): Int32Array {
  const rows: number[] = [];
  examples.forEach(({ carry }, i) => carry.forEach((node) => rows.push(node < 0 ? -1 : starts[i] + node)));
  return new Int32Array(rows);
}

/**
 * [stories, 1], with recurrent memory. Only the node states are sequential: they are laid end to end, time
 * after time, and the losses run once over them all. The weights make the batch's mean a mean per step
 * plus a mean per question.
 */
export function recurrentLosses(
  network: Network,
  stories: StoryExample[],
  weights: { step: number; question: number },
): Tensor {
  const questions = stories.flatMap((story) => story.questions);
  const encoding = encode(network, [...stories.flatMap((story) => story.steps), ...questions]);
  const [steps, owners, states] = [[] as StepExample[], [] as number[], [] as Tensor[]];
  /** [story][time]: the first row of that step among all states. */
  const starts = stories.map((): number[] => []);
  for (let time = 0, rows = 0, previous = 0; ; time++) {
    const live = stories.flatMap((story, index) => (time < story.steps.length ? [index] : []));
    if (live.length === 0) break;
    const now = live.map((story) => stories[story].steps[time]);
    const graphs = batchOf(now, encoding);
    const from = live.map((story) => starts[story][time - 1] - previous);
    const carried = time > 0 ? gather(states[time - 1], carriedRows(now, from)) : undefined;
    states.push(network.states('sentence', graphs, carried));
    live.forEach((story, i) => starts[story].push(rows + graphs.packed.offsets[i]));
    steps.push(...now);
    owners.push(...live);
    [previous, rows] = [rows, rows + graphs.nodeCount];
  }

  const terms: Tensor[] = [];
  const state = steps.length > 0 ? concatRows(states) : undefined;
  if (state) {
    const losses = stepLosses(network, steps, encoding, batchOf(steps, encoding), state);
    terms.push(totalBy(losses, new Int32Array(owners), stories.length, weights.step));
  }
  if (questions.length > 0) {
    const askers = stories.flatMap((story, index) => story.questions.map(() => index));
    const from = questions.map(({ after }, i) => starts[askers[i]][after - 1]);
    const losses = questionLosses(
      network,
      questions,
      encoding,
      state && gather(state, carriedRows(questions, from)),
    );
    terms.push(totalBy(losses, new Int32Array(askers), stories.length, weights.question));
  }
  return sum(terms);
}
