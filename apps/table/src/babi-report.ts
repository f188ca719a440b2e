import { PUBLISHED, TASKS, type PublishedColumn } from '@edgewise/babi-tasks';
import { ABSENT, markdownTable, percent, scoreCell } from './markdown.js';
import type { Panel, Plot } from './plot.js';
import {
  accuracyOf,
  columnName,
  groupBy,
  mean,
  passes,
  PASSING_ACCURACY,
  reaches,
  runsOf,
  tasksOf,
  type Column,
} from './results.js';
import type { SuiteReport } from './suite.js';

const PUBLISHED_EXAMPLES = 1000;

export function reportBabi(columns: Column[]): SuiteReport {
  const tasks = tasksOf(columns);
  const ladders = groupBy(columns, ({ series }) => series);
  const { name, meanError } = PUBLISHED.bestFromAnswers;
  const lines = [
    '## bAbI',
    '',
    'Percent error on the test questions, with the model running on its own graphs. A cell is the mean over',
    'seeds, with the lowest and highest in brackets where they differ.',
    '',
    ...errorTable(columns, tasks),
    `The best published mean error over all 20 tasks from answers alone is ${meanError}% (${name}).`,
    '',
    ...neededTable(
      ladders.filter((ladder) => ladder.length > 1),
      tasks,
    ),
    '### Test questions that also occur in training',
    '',
    'Percent that have the same question after the same sentences.',
    '',
    ...overlapTable(columns, tasks),
    '### Published columns',
    '',
    'From the poster of "Learning Graphical State Transitions", with 1,000 examples.',
    '',
    ...markdownTable(
      ['Column', 'Data', 'Supervision'],
      PUBLISHED.babi.map((column) => [publishedName(column), column.data, column.supervision]),
      3,
    ),
  ];
  return { lines, plot: plotOf(ladders, tasks) };
}

function taskName(task: string): string {
  return `${task} ${TASKS[Number(task) - 1]?.name ?? ''}`;
}

function publishedName({ name }: PublishedColumn): string {
  return `Poster: ${name}`;
}

/** Not a number unless the column has every one of the tasks, so that two means are always of the same tasks. */
function meanError(column: Column, tasks: string[]): number {
  return 1 - mean(tasks.map((task) => accuracyOf(runsOf(column, task))));
}

function publishedError({ errors }: PublishedColumn, tasks: string[]): number {
  return mean(tasks.map((task) => errors[Number(task) - 1])) / 100;
}

function errorTable(columns: Column[], tasks: string[]): string[] {
  const row = (
    title: string,
    ours: (column: Column) => string,
    theirs: (column: PublishedColumn) => string,
  ): string[] => [title, ...columns.map(ours), ...PUBLISHED.babi.map(theirs)];
  return markdownTable(row('Task', columnName, publishedName), [
    ...tasks.map((task) =>
      row(
        taskName(task),
        (column) => scoreCell(runsOf(column, task), 'error'),
        (column) => percent(publishedError(column, [task])),
      ),
    ),
    row(
      'Mean',
      (column) => percent(meanError(column, tasks), 3),
      (column) => percent(publishedError(column, tasks)),
    ),
    row(
      'Tasks with at most 5% error',
      (column) =>
        `${tasks.filter((task) => passes(runsOf(column, task))).length} of ${tasksOf([column]).length}`,
      (column) =>
        `${tasks.filter((task) => reaches(1 - publishedError(column, [task]), PASSING_ACCURACY)).length} of ${tasks.length}`,
    ),
  ]);
}

/** A ladder is one series' columns, from the fewest examples up. */
function neededTable(ladders: Column[][], tasks: string[]): string[] {
  if (ladders.length === 0) return [];
  const published = PUBLISHED.babi.filter(({ examplesNeeded }) => examplesNeeded);
  const needed = (ladder: Column[], task: string): string => {
    const tried = ladder.filter((column) => runsOf(column, task).length > 0);
    const first = tried.find((column) => passes(runsOf(column, task)));
    return first ? String(first.examples) : tried.length > 0 ? `over ${tried.at(-1)!.examples}` : ABSENT;
  };
  const header = ladders.map(
    (ladder) => `${ladder[0].series} (tried ${ladder.map(({ examples }) => examples).join(', ')})`,
  );
  const rows = tasks.map((task) => [
    taskName(task),
    ...ladders.map((ladder) => needed(ladder, task)),
    ...published.map(({ examplesNeeded }) =>
      String(examplesNeeded![Number(task) - 1] ?? `over ${PUBLISHED_EXAMPLES}`),
    ),
  ]);
  return [
    '### Examples needed for at most 5% error',
    '',
    ...markdownTable(['Task', ...header, ...published.map(publishedName)], rows),
  ];
}

/** It depends on the data alone, so one column for each source and number of examples says it all. */
function overlapTable(columns: Column[], tasks: string[]): string[] {
  const sets = groupBy(
    columns.flatMap(({ runs }) => runs),
    ({ data, examples }) => [data, examples],
  );
  return markdownTable(
    ['Task', ...sets.map(([{ data, examples }]) => `${data} (${examples.toLocaleString('en')})`)],
    tasks.map((task) => [
      taskName(task),
      ...sets.map((runs) =>
        percent(mean(runs.flatMap((run) => (run.task === task ? (run.overlap ?? []) : [])))),
      ),
    ]),
  );
}

function plotOf(ladders: Column[][], tasks: string[]): Plot {
  const [poster] = PUBLISHED.babi;
  const panel = (title: string, some: string[]): Panel => ({
    title,
    series: [
      ...ladders.map((ladder) => ({
        name: ladder[0].series,
        points: ladder.map((column) => ({ x: column.examples, y: 100 * meanError(column, some) })),
      })),
      {
        name: publishedName(poster),
        points: [{ x: PUBLISHED_EXAMPLES, y: 100 * publishedError(poster, some) }],
      },
    ],
  });
  const panels = tasks.map((task) => panel(taskName(task), [task]));
  return {
    title: 'Percent error against training examples',
    panels: tasks.length > 1 ? [panel(`Mean of ${tasks.length} tasks`, tasks), ...panels] : panels,
  };
}
