// How a table's cells spell booleans, numbers and dates.

const TRUTHS = new Map<string, boolean>([
  ...['true', 'yes', 'y', 't', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'f', 'off', '0'].map((word) => [word, false] as const),
]);

export function truthOf(text: string): boolean | undefined {
  return TRUTHS.get(text.toLowerCase());
}

export type DecimalMark = '.' | ',';

const NUMBERS: Record<DecimalMark, RegExp> = {
  '.': /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}([,' \u202f\u2019]\d{3})+)(\.\d+)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(?=\d)(\d+|[1-9]\d{0,2}([.' \u202f\u2019]\d{3})+)(,\d+)?(e[-+]?\d+)?$/i,
};

/** Undefined for anything else, and for an integer that a double would round. */
export function numberOf(given: string, mark: DecimalMark): number | undefined {
  // Only full-width forms are folded, since NFKC would also turn 10² into 102.
  const text = given.replace('\u2212', '-').replace(/[\uff0b-\uff19]/g, (wide) => wide.normalize('NFKC'));
  if (!NUMBERS[mark].test(text)) return undefined;
  const plain = text.replace(mark === '.' ? /[^-+\d.e]/gi : /[^-+\d,e]/gi, '').replace(',', '.');
  const value = Number(plain);
  const isExact = /[.e]/i.test(plain) ? Number.isFinite(value) : Number.isSafeInteger(value);
  return isExact ? value : undefined;
}

export type DateOrder = 'dmy' | 'mdy';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const DATE =
  /^(\d{1,4}|[a-z]{3,9})\.?[-/. ] ?(\d{1,2}|[a-z]{3,9})[.,]?[-/. ] ?(\d{1,4})(?:[T ](\d\d?:\d\d\S*))?$/i;

/** As ISO 8601. `order` settles only a date that has its day and month as numbers and its year last. */
export function dateOf(text: string, order: DateOrder): string | undefined {
  const match = DATE.exec(text);
  if (!match) return undefined;
  const [, first, second, third, time] = match;
  const isMonthFirst = /\D/.test(first) || (order === 'mdy' && !/\D/.test(second));
  const [year, month, day] = /^\d{4}$/.test(first)
    ? [first, second, third]
    : isMonthFirst
      ? [third, first, second]
      : [third, second, first];
  const monthIndex = /\D/.test(month)
    ? MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()))
    : Number(month) - 1;
  const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  if (!/^[1-9]\d{3}$/.test(year) || date.getUTCMonth() !== monthIndex || date.getUTCDate() !== Number(day))
    return undefined;
  const clock = time === undefined || /^0?0:00(:00)?$/.test(time) ? '' : `T${time.replace(/^\d:/, '0$&')}`;
  return date.toISOString().slice(0, 10) + clock;
}
