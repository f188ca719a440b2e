import { InputError } from '@edgewise/core';

export interface Task {
  /** From 1 to 20. */
  number: number;
  name: string;
}

export const TASKS: readonly Task[] = [
  'Single supporting fact',
  'Two supporting facts',
  'Three supporting facts',
  'Two-argument relations',
  'Three-argument relations',
  'Yes/no questions',
  'Counting',
  'Lists and sets',
  'Simple negation',
  'Indefinite knowledge',
  'Basic coreference',
  'Conjunction',
  'Compound coreference',
  'Time reasoning',
  'Basic deduction',
  'Basic induction',
  'Positional reasoning',
  'Size reasoning',
  'Path finding',
  "Agents' motivations",
].map((name, index) => ({ number: index + 1, name }));

export function checkTask(task: number): void {
  if (!TASKS.some(({ number }) => number === task)) {
    throw new InputError(`There is no bAbI task ${task}.`, `Choose one from 1 to ${TASKS.length}.`);
  }
}
