// Figures from the poster of Daniel D. Johnson's "Learning Graphical State Transitions" (ICLR 2017).
// Its GGT-NN columns were measured on his own generator, whose stories stop at 20 sentences.

export interface PublishedColumn {
  name: string;
  data: "Johnson's generator" | 'official';
  /** What the model was shown in training, besides the text. */
  supervision: 'graphs and answers' | 'supporting facts and answers' | 'answers';
  /** Percent error with 1,000 examples, for tasks 1 to 20. */
  errors: readonly number[];
  /** The fewest examples that gave at most 5% error; null where 1,000 did not. */
  examplesNeeded?: readonly (number | null)[];
}

export interface Published {
  babi: readonly PublishedColumn[];
  /** The best mean error that we know from answers alone, with 1,000 examples. */
  bestFromAnswers: { name: string; meanError: number };
  /** Percent of runs that were exact, by their number of steps. */
  graphs: Record<'automaton' | 'turing', Partial<Record<number, number>>>;
}

export const PUBLISHED: Published = {
  babi: [
    {
      name: 'GGT-NN, direct reference',
      data: "Johnson's generator",
      supervision: 'graphs and answers',
      errors: [0, 0, 1.3, 1.2, 1.6, 0, 0, 0, 0, 3.4, 0, 0.1, 0, 2.2, 0.9, 0, 34.5, 2.1, 0, 0],
      examplesNeeded: [
        100,
        250,
        1000,
        1000,
        500,
        100,
        250,
        250,
        250,
        1000,
        100,
        500,
        100,
        1000,
        500,
        100,
        null,
        1000,
        500,
        250,
      ],
    },
    {
      name: 'GGT-NN',
      data: "Johnson's generator",
      supervision: 'graphs and answers',
      errors: [
        0.7, 5.7, 12, 2.2, 10.9, 7.7, 5.6, 3.3, 11.6, 28.6, 0.2, 0.7, 0.8, 55.1, 0, 0, 48, 10.6, 70.6, 1,
      ],
      examplesNeeded: [
        1000,
        null,
        null,
        1000,
        null,
        null,
        null,
        1000,
        null,
        null,
        1000,
        1000,
        1000,
        null,
        500,
        500,
        null,
        null,
        null,
        250,
      ],
    },
    {
      name: 'LSTM',
      data: 'official',
      supervision: 'answers',
      errors: [50, 80, 80, 39, 30, 52, 51, 55, 36, 56, 28, 26, 6, 73, 79, 77, 49, 48, 92, 9],
    },
    {
      name: 'MemNN',
      data: 'official',
      supervision: 'supporting facts and answers',
      errors: [0, 0, 0, 0, 2, 0, 15, 9, 0, 2, 0, 0, 0, 1, 0, 0, 35, 5, 64, 0],
    },
    {
      name: 'MemN2N',
      data: 'official',
      supervision: 'answers',
      errors: [
        0, 8.3, 40.3, 2.8, 13.1, 7.6, 17.3, 10, 13.2, 15.1, 0.9, 0.2, 0.4, 1.7, 0, 1.3, 51, 11.1, 82.8, 0,
      ],
    },
    {
      name: 'EntNet',
      data: 'official',
      supervision: 'answers',
      errors: [
        0.7, 56.4, 69.7, 1.4, 4.6, 30, 22.3, 19.2, 31.5, 15.6, 8, 0.8, 9, 62.9, 57.8, 53.2, 46.4, 8.8, 90.4,
        2.6,
      ],
    },
  ],
  bestFromAnswers: { name: 'Universal Transformer, best of ten runs', meanError: 4.55 },
  graphs: { automaton: { 7: 100, 20: 87, 30: 69.5 }, turing: { 6: 99.9, 20: 90.4, 30: 80.4 } },
};
