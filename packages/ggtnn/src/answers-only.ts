import { atStep, isQuestion, type Answer, type Sentence, type Story } from '@edgewise/graph-encoding';
import type { Tensor } from '@edgewise/nn';
import { liveGraphOf, type LiveGraph } from './live-graph.js';
import { totalBy } from './losses.js';
import type { Network } from './network.js';
import { ownQuestion, ownStep } from './own-step.js';

/** A story as text and answers. It has no place for a target graph. */
export interface AnswerExample {
  initial: LiveGraph;
  statements: Sentence[];
  /** `after` counts the statements before the question. */
  questions: { sentence: Sentence; answer: Answer; after: number }[];
}

export function answerExampleOf(network: Network, story: Story): AnswerExample {
  const initial = liveGraphOf(network, story.initial, true);
  const { statements, questions }: Omit<AnswerExample, 'initial'> = { statements: [], questions: [] };
  story.steps.forEach((step, index) => {
    const parse = (text: string): Sentence =>
      atStep(story, index, () => network.vocabulary.parse(text, initial.nodes.named));
    if (!isQuestion(step)) statements.push(parse(step.text));
    else if (step.answer)
      questions.push({ sentence: parse(step.question), answer: step.answer, after: statements.length });
  });
  return { initial, statements: statements.slice(0, questions.at(-1)!.after), questions };
}

/** [stories, 1]: the mean answer loss of each story, read through the model's own fractional graphs. */
export function answerLosses(network: Network, stories: AnswerExample[]): Tensor {
  const asked = stories.flatMap(({ questions }, story) =>
    questions.map((question) => ({ ...question, story })),
  );
  const questions = asked.map(({ sentence }) => sentence);
  const sentences = [...stories.flatMap(({ statements }) => statements), ...questions];
  const encoding = network.encoder.encode(sentences.map(({ tokens }) => tokens));
  /** [story][statements read] */
  const history = stories.map(({ initial }) => [initial]);
  for (let time = 0; ; time++) {
    const live = stories.flatMap(({ statements }, story) => (time < statements.length ? [story] : []));
    if (live.length === 0) break;
    const [before, told] = [
      live.map((story) => history[story][time]),
      live.map((story) => stories[story].statements[time]),
    ];
    ownStep(network, before, told, encoding, true).forEach(({ graph }, i) => history[live[i]].push(graph));
  }

  const output = network.output!;
  const live = asked.map(({ story, after }) => history[story][after]);
  const { graphs, state } = ownQuestion(network, live, questions, encoding);
  const targets = live.map(({ nodes: { pointable, items } }, i) => {
    const keys = pointable.map((node) => items[node].key!);
    return { pointable, right: output.mark(asked[i].answer, keys) };
  });
  const owners = new Int32Array(asked.map(({ story }) => story));
  return totalBy(output.loss(graphs, state, targets), owners, stories.length, stories.length / asked.length);
}
