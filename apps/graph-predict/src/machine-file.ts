import { checkLimit, InputError, quote, type Place } from '@edgewise/core';
import { checkMachine, idleRules, type Move, type TuringMachine, type TuringRule } from '@edgewise/datagen';
import { parseYaml, shaped } from '@edgewise/graph-io';
import * as z from 'zod';

export interface NamedMachine extends TuringMachine {
  /** What the file calls each state. */
  names: string[];
}

const word = z.union([z.string(), z.number()]).transform(String);
const wordList = z.union([word, z.array(word).transform((items) => items.join(' '))]);

const fileSchema = z.strictObject({
  start: word.optional(),
  halt: wordList.optional(),
  tape: z.union([word.transform(splitTape), z.array(word)]).optional(),
  head: z.number().optional(),
  rules: z.array(wordList).min(1),
});

/** A machine file, which is YAML or JSON. `docs/formats.md` describes it. */
export function parseMachine(text: string, { file }: { file?: string } = {}): NamedMachine {
  const place = { file };
  const document = parseYaml(text, { file, verbatim: true });
  if (document === undefined)
    throw new InputError('The file is empty.', 'List the machine\'s "rules".', place);
  const fields = shaped(fileSchema, document, 'machine', place);
  checkLimit('machineRules', fields.rules.length, place);

  const states = new Map<string, number>();
  const stateOf = (name: string): number => states.get(name) ?? states.set(name, states.size).size - 1;
  const told = fields.rules.map((rule, index) => parseRule(rule, stateOf, { file, at: `rule ${index + 1}` }));
  const halts = new Set(split(fields.halt ?? '').map(stateOf));
  const start = states.get(fields.start ?? [...states.keys()][0]);
  if (start === undefined) {
    throw new InputError(
      `The starting state ${quote(fields.start!)} has no rules.`,
      'Start in a state that has.',
      place,
    );
  }
  const tape = (fields.tape ?? ['0']).map((symbol) => parseSymbol(symbol, { file, at: 'tape' }));
  const symbols = [...tape, ...told.flatMap(({ read, write }) => [read, write])].reduce(
    (most, symbol) => Math.max(most, symbol + 1),
    1,
  );
  checkLimit('machineRules', states.size * symbols, place);

  const names = [...states.keys()];
  const moving = told.find(({ state }) => halts.has(state));
  if (moving) {
    throw new InputError(
      `The halting state ${quote(names[moving.state])} has a rule.`,
      'Remove one or the other.',
      place,
    );
  }
  const rules = [...told, ...[...halts].flatMap((state) => idleRules(state, symbols))];
  const machine = { states: states.size, symbols, rules, start, tape, head: fields.head ?? 0, names };
  try {
    checkMachine(machine, names);
  } catch (error) {
    throw error instanceof InputError ? error.within(place) : error;
  }
  return machine;
}

function split(text: string): string[] {
  return text.split(/[\s,;]+/).filter((part) => part !== '');
}

/** `0110` is four cells. Symbols past 9 need separators. */
function splitTape(text: string): string[] {
  return /[\s,;]/.test(text.trim()) ? split(text) : Array.from(text.trim());
}

function parseRule(text: string, stateOf: (name: string) => number, place: Place): TuringRule {
  const parts = split(text);
  const [state, read, write, next, move] = parts;
  if (parts.length !== 5 || !/^[LNR]$/i.test(move)) {
    throw new InputError(
      `${quote(text)} is not a rule.`,
      'Write the state, the symbol read, the symbol written, the next state, and L, N or R: "A 0 1 B R".',
      place,
    );
  }
  return {
    state: stateOf(state),
    read: parseSymbol(read, place),
    write: parseSymbol(write, place),
    next: stateOf(next),
    move: move.toUpperCase() as Move,
  };
}

function parseSymbol(text: string, place: Place): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InputError(
    `${quote(text)} is not a symbol.`,
    'Symbols are whole numbers, and 0 is blank.',
    place,
  );
}
