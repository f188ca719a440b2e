import { checkLimit, InputError, LIMITS, quote, type Place } from '@edgewise/core';
import Papa from 'papaparse';

export interface TextFile {
  name: string;
  text: string;
}

/** A CSV file. Cells are trimmed, and every row is as wide as the header. */
export interface Table {
  file: string;
  delimiter: string;
  header: string[];
  rows: string[][];
  /** The line on which each row starts. */
  lines: number[];
}

export interface TableOptions {
  /** Picks the header from the rows at the top. What stands above it is a title. Default: the first full row. */
  isHeader?: (cells: string[]) => boolean;
  /** What a row becomes, which sets the limit on them. */
  rowsAre?: 'nodes' | 'edges';
  /** The line that the text starts on. */
  firstLine?: number;
}

const DELIMITERS = [',', ';', '\t', '|'];
const PREVIEW = { rows: 30, characters: 2 ** 18 };

/** The form in which column names are compared: `First Name` is `first_name`. */
export function columnKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

export function rowPlace(table: Table, row: number): Place {
  return { file: table.file, line: table.lines[row] };
}

/** Of the delimiters that give a header, the one that gives the widest. */
export function findHeader(
  text: string,
  isHeader?: TableOptions['isHeader'],
): { delimiter: string; row: number; cells: string[] } | undefined {
  const top = plainLines(text.slice(0, PREVIEW.characters));
  const filled = (cells: string[]): number => cells.filter(Boolean).length;
  const found = DELIMITERS.flatMap((delimiter) => {
    const rows = Papa.parse<string[]>(top, { delimiter, newline: '\n', preview: PREVIEW.rows }).data.map(
      cleaned,
    );
    const widest = Math.max(1, ...rows.map(filled));
    const isFull = (cells: string[]): boolean => filled(cells) >= Math.max(widest - 1, Math.min(widest, 2));
    const row = rows.findIndex(isHeader ?? isFull);
    return row < 0 ? [] : [{ delimiter, row, cells: rows[row] }];
  });
  return found.sort((one, other) => filled(other.cells) - filled(one.cells))[0];
}

/** Undefined when no row is a header. */
export function parseTable(
  { name: file, text: given }: TextFile,
  options: TableOptions = {},
): Table | undefined {
  const found = findHeader(given, options.isHeader);
  if (!found) return undefined;
  const { delimiter, cells: header } = found;
  checkSize(given, delimiter, options.rowsAre ?? 'edges', found.row + 1, file);
  const table: Table = { file, delimiter, header, rows: [], lines: [] };
  const headerKey = header.join('\n');
  let nextLine = options.firstLine ?? 1;
  let seen = 0;
  Papa.parse<string[]>(plainLines(given), {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      const place = { file, line: nextLine++ };
      for (const cell of data) for (let at = -1; (at = cell.indexOf('\n', at + 1)) >= 0;) nextLine++;
      if (errors.length > 0) {
        throw new InputError(
          'A quoted cell does not end where it should.',
          'Close it, and double any quote inside it.',
          place,
        );
      }
      const cells = cleaned(data);
      if (seen++ <= found.row || !cells.some(Boolean)) return;
      // Files that were joined end to end repeat their header.
      if (cells[0] === header[0] && cells.join('\n') === headerKey) return;
      table.rows.push(fitted(cells, header, place));
      table.lines.push(place.line);
    },
  });
  return table;
}

function plainLines(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

function cleaned(cells: string[]): string[] {
  return cells.map((cell) => {
    const text = cell.replaceAll('\u00a0', ' ').trim();
    // After `, ` the parser takes quotes as part of the cell.
    return cell.startsWith(' "') && text.length > 1 && text.endsWith('"')
      ? text.slice(1, -1).replaceAll('""', '"')
      : text;
  });
}

function fitted(cells: string[], header: string[], place: Place): string[] {
  if (cells.slice(header.length).some(Boolean)) {
    throw new InputError(
      `This row has ${cells.length} cells, and the header has ${header.length}.`,
      'Put quotes around a cell that holds the separator.',
      place,
    );
  }
  const isNote = cells.length === 1 && header.length > 1;
  if (isNote || (/^(grand |sub)?totals?:?$/i.test(cells[0]) && !/\p{L}/u.test(cells.slice(1).join('')))) {
    throw new InputError(
      `${quote(cells[0])} looks like a note or a total, not a row of the table.`,
      'Remove it.',
      place,
    );
  }
  return cells.length === header.length ? cells : header.map((_, column) => cells[column] ?? '');
}

/** One quick pass, so that a table past a limit is refused before it is parsed. */
function checkSize(
  text: string,
  delimiter: string,
  rowsAre: 'nodes' | 'edges',
  headerRows: number,
  file: string,
): void {
  let [line, rows, columns, isQuoted, isFilled] = [1, 0, 1, false, false];
  for (let at = 0; at <= text.length; at++) {
    const character = at < text.length ? text[at] : '\n';
    if (character === '"') {
      // A quote inside an unquoted cell, as in 12" record, opens nothing.
      isQuoted = !isQuoted && (at === 0 || `"\r\n${delimiter}`.includes(text[at - 1]));
    } else if (isQuoted) {
      if (character === '\n') line++;
    } else if (character === delimiter) {
      if (++columns > LIMITS.columns.most) checkLimit('columns', columns, { file, line });
    } else if (character === '\n' || (character === '\r' && text[at + 1] !== '\n')) {
      if (isFilled) checkLimit(rowsAre, ++rows - headerRows, { file });
      checkLimit('tableLines', line++, { file });
      columns = 1;
      isFilled = false;
    } else if (character > ' ') isFilled = true;
  }
}
