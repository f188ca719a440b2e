// The data and settings of the built-in tasks, shared by `train`, `table` and the studio.
import type { Settings } from '@edgewise/app-kit';
import { generateBabi, withTargetGraphs } from '@edgewise/babi-tasks';
import { generateAutomata, generateTuring } from '@edgewise/datagen';
import { firstExamples, type Story } from '@edgewise/graph-encoding';
import { findBabiFile, readStories } from '@edgewise/graph-io/node';

export interface Recipe {
  stories: Story[];
  /** Changes to the preset. The user's own settings go on top. */
  settings: Settings;
  /** Kept in the model, so that other commands know what it was trained for. */
  task: { name: string; [detail: string]: unknown };
}

interface Choices {
  preset?: 'default' | 'paper';
  seed?: number;
  examples?: number;
}

const AUTOMATON = {
  data: { count: 300, steps: 7, width: [1, 10] as [number, number] },
  default: { rounds: 4, updates: 1500, rate: 0.01 },
  paper: { rounds: 5 },
};

const TURING = {
  data: { count: 3000, steps: 6, tape: [1, 10] as [number, number] },
  default: {
    rounds: 7,
    broadcast: true,
    stateWidth: 48,
    messageWidth: 24,
    pairWidth: 48,
    updates: 3000,
    rate: 0.008,
  },
  paper: { rounds: 5 },
};

/** The poster propagates between sentences for these tasks alone. The `default` preset sets nothing by task. */
const PAPER_PROPAGATES = [3, 5];

export function automatonRecipe({
  rule = 30,
  preset = 'default',
  seed = 1,
  examples,
}: Choices & { rule?: number }): Recipe {
  const { data } = AUTOMATON;
  const stories = [
    ...generateAutomata({ ...data, count: examples ?? data.count, rule, seed, split: 'train' }),
  ];
  return { stories, settings: AUTOMATON[preset], task: { name: 'automaton', rule } };
}

export function turingRecipe(choices: Choices & { states?: number; symbols?: number }): Recipe {
  const { states = 4, symbols = 2, preset = 'default', seed = 1, examples = TURING.data.count } = choices;
  const stories = [
    ...generateTuring({ ...TURING.data, count: examples, states, symbols, seed, split: 'train' }),
  ];
  return { stories, settings: TURING[preset], task: { name: 'turing', states, symbols } };
}

/** `data` is a folder of official files. Without one, the stories are generated. */
export async function babiRecipe(choices: Choices & { task: number; data?: string }): Promise<Recipe> {
  const { task, data, preset = 'default', seed = 1, examples } = choices;
  let stories: Story[];
  if (data === undefined) {
    stories = generateBabi(task, { examples: examples ?? 1000, seed });
  } else {
    const official = await readStories(await findBabiFile(data, task, 'train'));
    stories = withTargetGraphs(task, firstExamples(official, examples ?? Infinity));
  }
  const settings = preset === 'paper' && PAPER_PROPAGATES.includes(task) ? { rounds: 5 } : {};
  return { stories, settings, task: { name: 'babi', task } };
}
