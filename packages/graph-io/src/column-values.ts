// A column's type is settled from all of its cells, so that one property never mixes numbers and text.
import { InputError, quote } from '@edgewise/core';
import type { PropertyValue } from '@edgewise/graph-encoding';
import { dateOf, numberOf, truthOf, type DateOrder, type DecimalMark } from './cell-values.js';
import { rowPlace, type Table } from './table.js';

export const COLUMN_TYPES = ['text', 'number', 'integer', 'boolean', 'date'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** How a table was written, where its cells cannot show it. */
export interface Conventions {
  /** Cells that stand for no value, besides empty ones. */
  missing?: string[];
  decimal?: DecimalMark;
  dates?: DateOrder;
}

type Reading = (cell: string) => PropertyValue | undefined;

/** Among numbers, booleans or dates these mean no value. In a column of text they are text. */
const NO_VALUE = /^(null|none|nil|nan|#?n\/?a|#(div\/0!|value!|ref!|num!|name\?)|\\n|[-–—?])$/i;

const WANTED: Record<ColumnType, string> = {
  text: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  date: 'a date',
};

/** A value or undefined for each row. */
export function columnValues(
  table: Table,
  column: number,
  type: ColumnType | undefined,
  conventions: Conventions,
): (PropertyValue | undefined)[] {
  const missing = new Set(['', ...(conventions.missing ?? [])]);
  const texts = table.rows.map((row) => (missing.has(row[column]) ? undefined : row[column]));
  if (type === 'text') return texts;
  const cells = [...new Set(texts)].filter(
    (cell): cell is string => cell !== undefined && !NO_VALUE.test(cell),
  );
  const refusal = (cell: string, problem: string, fix: string): InputError =>
    new InputError(
      `${quote(cell)} in the column ${quote(table.header[column])} ${problem}.`,
      fix,
      rowPlace(table, texts.indexOf(cell)),
    );

  for (const candidate of type ? [type] : likelyTypes(cells)) {
    const readings = readingsOf(candidate, conventions, currencyOf(cells));
    const [reading, rival] = readings.filter((read) => cells.every((cell) => read(cell) !== undefined));
    if (!reading && type) {
      const cell = cells.find((one) => readings.every((read) => read(one) === undefined));
      const problem = cell ? `is not ${WANTED[type]}` : 'is not written like the others';
      throw refusal(
        cell ?? cells.find((one) => readings[0](one) === undefined)!,
        problem,
        "Correct it, or make the column's type text.",
      );
    }
    if (!reading) continue;
    const unclear = rival && cells.find((cell) => reading(cell) !== rival(cell));
    let read = reading;
    if (unclear) {
      const mark = candidate === 'date' ? undefined : decimalMarkOf(table, unclear);
      if (!mark) {
        const [example, setting] =
          candidate === 'date'
            ? ['2024-02-01', '`dates: dmy` or `dates: mdy`']
            : ['1234.5', '`decimal: "."` or `decimal: ","`'];
        const problem = `could be ${String(reading(unclear))} or ${String(rival(unclear))}`;
        throw refusal(unclear, problem, `Write it like ${example}, or put ${setting} in a manifest.`);
      }
      [read] = readingsOf(candidate, { decimal: mark }, currencyOf(cells));
    }
    const values = new Map<string | undefined, PropertyValue | undefined>(
      cells.map((cell) => [cell, read(cell)]),
    );
    return texts.map((text) => values.get(text));
  }
  const spoiler = spoilerOf(cells);
  if (spoiler === undefined) return texts;
  throw refusal(
    spoiler,
    'is not a number, as most of the others are',
    "Correct it, or make the column's type text.",
  );
}

/** The symbol that every amount has, if there is one. Amounts in several currencies stay text. */
function currencyOf(cells: string[]): string {
  const symbol = /\p{Sc}/u.exec(cells[0] ?? '')?.[0] ?? '';
  return cells.every((cell) => cell.includes(symbol)) ? symbol : '';
}

/** A cell such as `about 5`, which would silently turn a column of numbers into text. */
function spoilerOf(cells: string[]): string | undefined {
  const others = cells.filter((cell) => !/^[-+]?[\d.,]+$/.test(cell));
  const isNearMiss = (cell: string): boolean =>
    /^(-?inf(inity)?|(\p{L}+\.? |[<>~≈\p{Sc}] ?)[\d.,]+|[\d.,]+( \p{L}+| ?[%*\p{Sc}]))$/iu.test(cell);
  return 3 * others.length <= cells.length && others.every(isNearMiss) ? others[0] : undefined;
}

/** `007` is a code, and a column with only `No` in it may be about Norway. */
function likelyTypes(cells: string[]): ColumnType[] {
  if (cells.length === 0) return [];
  const all = (pattern: RegExp): boolean => cells.every((cell) => pattern.test(cell));
  if (all(/^(true|false)$/i) || (all(/^(yes|no)$/i) && !all(/^no$/i))) return ['boolean'];
  const isCode = cells.some((cell) => /^(-?0\d|\+[\d ]{7})/.test(cell));
  return isCode ? ['date'] : ['number', 'date'];
}

function readingsOf(type: ColumnType, { decimal, dates }: Conventions, currency: string): Reading[] {
  if (type === 'boolean') return [truthOf];
  if (type === 'date')
    return (dates ? [dates] : (['dmy', 'mdy'] as const)).map((order) => (cell) => dateOf(cell, order));
  return (decimal ? [decimal] : (['.', ','] as const)).map((mark) => (cell) => {
    const value = numberOf(cell.replace(currency, '').trim(), mark);
    return type === 'integer' && !Number.isInteger(value) ? undefined : value;
  });
}

/** For a number such as 1.234: what the table's other numbers show, or else what its delimiter implies. */
function decimalMarkOf({ rows, delimiter }: Table, unclear: string): DecimalMark | undefined {
  const shows = (mark: DecimalMark, other: DecimalMark): boolean =>
    rows.some((row) =>
      row.some(
        (cell) =>
          cell.includes(mark) && numberOf(cell, other) === undefined && numberOf(cell, mark) !== undefined,
      ),
    );
  const [point, comma] = [shows('.', ','), shows(',', '.')];
  if (point !== comma) return point ? '.' : ',';
  return delimiter !== ';' && !unclear.includes(',') ? '.' : undefined;
}
