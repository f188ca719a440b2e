import { Random } from '@edgewise/core';
import { type Sentence, type Story } from '@edgewise/graph-encoding';
import { Parameters, ready, type Tensor, type Trainable } from '@edgewise/nn';
import { answerExampleOf, answerLosses, type AnswerExample } from './answers-only.js';
import { PRESETS, type GgtnnConfig } from './config.js';
import { distinctQuestions, distinctSteps } from './distinct-examples.js';
import { examplesOf, type StoryExample } from './examples.js';
import { Familiarity, isBare } from './familiarity.js';
import { Ggtnn, type Task } from './model.js';
import { Network, type Parts } from './network.js';
import { withNoise } from './noise.js';
import type { Scene } from './scene.js';
import type { Patterns } from './schema.js';
import { splitSupervision } from './supervision.js';
import { surveyGraphs } from './survey-graphs.js';
import { surveyText } from './survey-text.js';
import { independentLosses, recurrentLosses } from './teacher-forcing.js';

export interface GgtnnTraining {
  stories: Story[];
  /** The `default` preset unless given. */
  config?: GgtnnConfig;
  seed?: number;
  task?: Task;
  parts?: Parts;
}

/** The pools of one way to learn, and their losses. */
interface Teaching extends Pick<Trainable, 'pools' | 'examplesPerUpdate'> {
  losses(picks: Int32Array[], random: Random): (Tensor | undefined)[];
}

/** Validation takes one story in twenty from data that can spare them, up to fifty. */
const VALIDATION = { share: 0.05, fewestStories: 100, most: 50 };

function pick<T>(items: T[], picks: Int32Array): T[] {
  return Array.from(picks, (index) => items[index]);
}

/** An example's rough work, so that threads get equal shares: its sentence, nodes, edges and pairs. */
function costOf({ scene: { kinds, edges } }: { scene: Scene }): number {
  return 4 + kinds.length + edges.length / 6 + kinds.length ** 2 / 30;
}

function teachIndependently(network: Network, stories: StoryExample[]): Teaching {
  const { rounds, questionRounds, batch, hardShare } = network.config;
  const allSteps = stories.flatMap((story) => story.steps);
  const allQuestions = stories.flatMap((story) => story.questions);
  const steps = distinctSteps(allSteps, rounds);
  const questions = distinctQuestions(allQuestions, questionRounds, network.schema.answers.length);
  const drawn = Math.min(batch, steps.length) + Math.min(batch, questions.length);
  return {
    pools: [steps, questions].map((pool) => ({
      size: pool.length,
      batch,
      hardShare,
      costs: pool.map(costOf),
    })),
    examplesPerUpdate: (drawn * stories.length) / (allSteps.length + allQuestions.length || 1),
    losses: (picks, random) =>
      independentLosses(
        network,
        pick(steps, picks[0]).map((step) => withNoise(step, network.noise, random)),
        pick(questions, picks[1]).map((question) => withNoise(question, network.noise, random)),
      ),
  };
}

function teachRecurrently(network: Network, stories: StoryExample[]): Teaching {
  const { batch, hardShare } = network.config;
  const weightOf = (part: keyof StoryExample): number =>
    stories.length / stories.reduce((count, story) => count + story[part].length, 0);
  const costs = stories.map(({ steps }) => steps.reduce((cost, step) => cost + costOf(step), 0));
  const weights = { step: weightOf('steps'), question: weightOf('questions') };
  return {
    pools: [{ size: stories.length, batch, hardShare, costs }],
    examplesPerUpdate: Math.min(batch, stories.length),
    losses: ([picks], random) => {
      const drawn = pick(stories, picks).map(({ steps, questions }) => ({
        steps: steps.map((step) => withNoise(step, network.noise, random)),
        questions: questions.map((question) => withNoise(question, network.noise, random)),
      }));
      return [drawn.length > 0 ? recurrentLosses(network, drawn, weights) : undefined];
    },
  };
}

function teachByAnswers(network: Network, stories: AnswerExample[]): Teaching {
  const questions = stories.reduce((count, story) => count + story.questions.length, 0);
  const batch = Math.max(1, Math.round((network.config.answerBatch * stories.length) / (questions || 1)));
  return {
    pools: [{ size: stories.length, batch, hardShare: 0 }],
    examplesPerUpdate: Math.min(batch, stories.length),
    losses: ([picks]) => [picks.length > 0 ? answerLosses(network, pick(stories, picks)) : undefined],
  };
}

function patternsOf(taught: StoryExample[], answered: AnswerExample[]): Patterns {
  const [questions, sentenceOf] = [
    taught.flatMap((story) => story.questions),
    ({ sentence }: { sentence: Sentence }): Sentence => sentence,
  ];
  const told = [
    ...taught.flatMap((story) => story.steps).map(sentenceOf),
    ...answered.flatMap((story) => story.statements),
  ];
  const asked = [...questions, ...answered.flatMap((story) => story.questions)].map(sentenceOf);
  return {
    statements: Familiarity.of(told).toJSON(),
    questions: Familiarity.of(asked).toJSON(),
    questionsLink: questions.length > 0 && questions.every(({ scene }) => scene.mentioned.length > 0),
    bareNames: told.some(isBare) || asked.some(isBare),
  };
}

/** Looks over the stories and builds an untrained model for them, ready for `train`. Workers call it too. */
export async function createGgtnnTrainable({
  stories,
  config = PRESETS.default,
  seed = 1,
  task,
  parts,
}: GgtnnTraining): Promise<Trainable & { model: Ggtnn }> {
  await ready();
  const spare = Math.min(VALIDATION.most, Math.floor(stories.length * VALIDATION.share));
  const split = stories.length - (stories.length >= VALIDATION.fewestStories ? spare : 0);
  const [training, validation] = [stories.slice(0, split), stories.slice(split)];
  const supervision = splitSupervision(training, config);
  const patterns: Patterns = { statements: [], questions: [], questionsLink: false, bareNames: false };
  const graphs = surveyGraphs(supervision, config);
  const schema = { ...graphs, ...surveyText(supervision, config, graphs), patterns };
  const parameters = new Parameters(new Random(seed, 'weights'));
  const network = new Network(parameters, config, schema, parts);

  const taught = supervision.withGraphs.map((story) => examplesOf(network, story));
  const answered = supervision.answersOnly.map((story) => answerExampleOf(network, story));
  Object.assign(patterns, patternsOf(taught, answered));
  const byGraphs = (config.memory === 'graph' ? teachIndependently : teachRecurrently)(network, taught);
  const byAnswers = teachByAnswers(network, answered);
  const model = new Ggtnn(network, task);
  const { updates, decay, beta2 } = config;
  const rate = schema.latent ? config.answerRate : config.rate;
  return {
    model,
    parameters,
    pools: [...byGraphs.pools, ...byAnswers.pools],
    examplesPerUpdate: byGraphs.examplesPerUpdate + byAnswers.examplesPerUpdate,
    optimizer: { updates, rate, decay, beta2, clip: 1, schedule: 'oneCycle' },
    losses: (picks, random) => [
      ...byGraphs.losses(picks, random),
      ...byAnswers.losses(picks.slice(-1), random),
    ],
    validate:
      validation.length > 0
        ? async () => ({ accuracy: (await model.evaluate(validation)).accuracy })
        : undefined,
    toFile: () => model.toFile(),
  };
}
