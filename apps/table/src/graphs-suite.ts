import { PUBLISHED } from '@edgewise/babi-tasks';
import { InputError, quote } from '@edgewise/core';
import { generateAutomata, generateTuring } from '@edgewise/datagen';
import type { Statement, Story } from '@edgewise/graph-encoding';
import { automatonRecipe, turingRecipe, type Recipe } from '@edgewise/train/recipes';
import { configOf, costOf, presetOf, shareSeen, trainAndTest } from './ggtnn-run.js';
import { markdownTable, markdownText, percent, scoreCell } from './markdown.js';
import type { Panel } from './plot.js';
import { accuracyOf, columnName, runsOf, tasksOf, type Column } from './results.js';
import type { Choice, Score, Suite, SuiteReport } from './suite.js';

type Setup = Omit<Choice, 'seed'>;

/** A row grows by two cells a step, so longer runs are tested on a tenth as many rows. */
const SHORT_RUN = 30;

export const graphsSuite: Suite = {
  async plan(choice) {
    const recipe = recipeOf(choice);
    const settings = configOf(choice, recipe);
    return {
      settings,
      examples: recipe.stories.length,
      data: 'generated runs',
      fingerprint: JSON.stringify(testsOf(choice)),
      supervision: 'graphs',
      cost: costOf(settings, recipe),
    };
  },

  async run(choice) {
    const recipe = recipeOf(choice, choice.seed);
    const tests = testsOf(choice);
    const result = await trainAndTest(choice, recipe, async (model) => {
      const scores: [string, Score][] = [];
      for (const { steps, count } of tests.toReversed()) {
        // The same runs, cut shorter, are exact wherever the longer ones were.
        const implied = scores.some(([, longer]) => longer.accuracy === 1 && longer.count === count);
        const accuracy = implied
          ? 1
          : (await model.evaluate(testStories(choice, steps, count))).graphs!.accuracy;
        scores.unshift([testName(steps), { count, accuracy }]);
      }
      return Object.fromEntries(scores);
    });
    const unseen = testStories(choice, 0, tests[0].count);
    return { ...result, overlap: shareSeen(unseen.map(startOf), recipe.stories.map(startOf)) };
  },

  report,
};

/** Undefined for the Turing machine. */
function ruleOf({ task }: Setup): number | undefined {
  if (task === 'turing') return undefined;
  if (/^rule(0|[1-9]\d*)$/.test(task)) return Number(task.slice('rule'.length));
  throw new InputError(`${quote(task)} is not a task.`, 'Write --tasks like rule30,rule110,turing.');
}

function recipeOf(choice: Setup, seed?: number): Recipe {
  const rule = ruleOf(choice);
  const choices = { preset: presetOf(choice), examples: choice.examples, seed };
  return rule === undefined ? turingRecipe(choices) : automatonRecipe({ ...choices, rule });
}

/** From the shortest up. */
function testsOf(choice: Setup): { steps: number; count: number }[] {
  const isTuring = ruleOf(choice) === undefined;
  const { steps: lengths = isTuring ? [6, 20, 30, 200] : [7, 20, 30, 100], testCount } = choice.flags as {
    steps?: number[];
    testCount: number;
  };
  return lengths
    .toSorted((one, other) => one - other)
    .map((steps) => ({
      steps,
      count: isTuring || steps <= SHORT_RUN ? testCount : Math.ceil(testCount / 10),
    }));
}

function testStories(choice: Setup, steps: number, count: number): Story[] {
  const rule = ruleOf(choice);
  const options = { steps, count, split: 'test' } as const;
  return [
    ...(rule === undefined
      ? generateTuring({ ...options, tape: [1, 10] })
      : generateAutomata({ ...options, rule, width: [1, 40] })),
  ];
}

/** The starting row, or the table of rules in any order. */
function startOf({ steps }: Story): string {
  const texts = steps.map((step) => (step as Statement).text);
  return [
    ...texts.filter((text) => text.startsWith('init')),
    ...texts.filter((text) => text.startsWith('rule')).sort(),
  ].join();
}

function testName(steps: number): string {
  return `${steps} steps`;
}

function report(all: Column[]): SuiteReport {
  const lines = [
    '## Automata and Turing machines',
    '',
    "Percent of unseen runs whose graph is exact after every step, on the model's own graphs. A cell is the mean",
    'over seeds, with the lowest and highest in brackets where they differ. Test rows are 3 to 40 cells wide, and',
    "test tapes 1 to 10. The poster's figures are on Johnson's generator, whose test rows repeat its training rows.",
    '',
  ];
  const panels = tasksOf(all).map((task): Panel => {
    const columns = all.filter((column) => runsOf(column, task).length > 0);
    const scores = columns.flatMap((column) =>
      runsOf(column, task).flatMap((run) => Object.entries(run.scores)),
    );
    const lengths = [...new Map(scores.map(([test, { count }]) => [Number.parseInt(test), count]))].sort(
      ([one], [other]) => one - other,
    );
    const poster =
      task === 'turing' ? PUBLISHED.graphs.turing : task === 'rule30' ? PUBLISHED.graphs.automaton : {};
    const title = task === 'turing' ? 'Turing machine' : task.replace('rule', 'Rule ');
    const rows = lengths.map(([steps, count]) => [
      String(steps),
      String(count),
      ...columns.map((column) => scoreCell(runsOf(column, task), 'accuracy', testName(steps))),
      percent((poster[steps] ?? NaN) / 100),
    ]);
    lines.push(
      `### ${markdownText(title)}`,
      '',
      ...markdownTable(['Steps', 'Runs', ...columns.map(columnName), 'Poster'], rows, 0),
    );
    const series = columns.map((column) => ({
      name: columnName(column),
      points: lengths.map(([x]) => ({ x, y: 100 * (1 - accuracyOf(runsOf(column, task), testName(x))) })),
    }));
    const points = Object.entries(poster).map(([steps, exact]) => ({ x: Number(steps), y: 100 - exact! }));
    return { title, series: [...series, { name: 'Poster', points }] };
  });
  return { lines, plot: { title: 'Percent of runs that are not exact, against their steps', panels } };
}
