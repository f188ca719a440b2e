// The reader's data and settings, shared by `train`, `table` and the studio.
import type { Settings } from '@edgewise/app-kit';
import { InputError, Random } from '@edgewise/core';
import { generateClevr, propertyExamples, selectClevrTypes, transitCourse } from '@edgewise/datagen';
import type { Course, ReaderExample } from '@edgewise/graph-encoding';
import { resolveReaderConfig, type ReaderTrainingInput } from '@edgewise/mac-reader';
import type { TrainingJob } from '@edgewise/training/node';

export interface ClevrChoices {
  preset?: string;
  seed?: number;
  types?: string[];
  /** How many questions to generate, or to take from `given`. */
  examples?: number;
  /** Examples from files. Without them, the data is generated. */
  given?: ReaderExample[];
  overrides?: Settings;
}

/** Thirty-seven types in free wording need more width, updates and noise than one graph's questions do. */
export const CLEVR_SETTINGS: Record<string, Settings> = {
  default: { width: 80, updates: 10_000, rate: 0.005, noise: 0.3 },
  article: {},
};

export const CLEVR_EXAMPLES: Record<string, number> = { default: 80_000, article: 12_000 };

const VALIDATION = 111;

export function clevrRecipe(
  choices: ClevrChoices = {},
): Required<Pick<ReaderTrainingInput, 'config'>> & ReaderTrainingInput {
  const { preset = 'default', seed = 1, overrides } = choices;
  const config = resolveReaderConfig(preset, { ...CLEVR_SETTINGS[preset], ...overrides });
  const isArticle = preset === 'article';
  const names = choices.types ?? (isArticle && !choices.given ? ['StationProperty'] : undefined);
  const types = names && selectClevrTypes(names);
  if (choices.given) {
    const given = choices.given
      .filter(({ type }) => types?.includes(type) ?? true)
      .slice(0, choices.examples);
    if (given.length === 0)
      throw new InputError('The files hold no question of these types.', 'Check --types.');
    const [examples, validation] = holdOut(given, new Random('validation', seed));
    return {
      config,
      seed,
      validation,
      ...(isArticle ? { exercises: examples } : { course: transitCourse({ seed, examples }) }),
    };
  }
  const count = choices.examples ?? CLEVR_EXAMPLES[preset];
  const validation = [
    ...generateClevr({
      count: VALIDATION,
      seed,
      types,
      split: 'validation',
      names: isArticle ? 'numbers' : 'words',
      questionsPerGraph: 8,
    }),
  ];
  if (isArticle) return { config, seed, validation, exercises: propertyExamples({ count, seed, types }) };
  return { config, seed, validation, course: transitCourse({ count, seed, types }) };
}

/** By graph, so that no graph is on both sides. A few graphs are all needed for training. */
function holdOut(examples: ReaderExample[], random: Random): [ReaderExample[], ReaderExample[]] {
  const graphs = [...new Set(examples.map(({ graph }) => graph))];
  const held = new Set(random.sample(graphs, Math.min(VALIDATION, Math.floor(graphs.length / 20))));
  return [
    examples.filter(({ graph }) => !held.has(graph)),
    examples.filter(({ graph }) => held.has(graph)).slice(0, VALIDATION),
  ];
}

/** A larger schema has more to learn. The cap keeps a run within a minute. */
export function graphSettings({ terms }: Course): Settings {
  return { updates: Math.min(5500, 3000 + 70 * terms.length) };
}

export function readerJob(input: ReaderTrainingInput): TrainingJob {
  return {
    module: new URL(import.meta.resolve('@edgewise/mac-reader')),
    factory: 'createReaderTrainable',
    input,
  };
}
