// Guesses a manifest from column names and values. It is only ever shown, never used unseen.
import { dump } from 'js-yaml';
import { baseName, stemOf } from './file-names.js';
import { columnKey, parseTable, type Table, type TextFile } from './table.js';

const MARKERS = ['NULL', '\\N', 'N/A', '#N/A'];
const LINK_COLUMN = /^(from|to|source|target|start|end|src|dst|parent)|id$/;

interface Guess {
  table: Table;
  kind: string;
  id?: string;
  name?: string;
  ids: Set<string>;
}

export function draftManifest(files: TextFile[]): string {
  const guesses = files.flatMap((file) => parseTable(file) ?? []).map(guessNodes);
  const missing = MARKERS.filter((marker) =>
    guesses.some(({ table }) => table.rows.some((row) => row.includes(marker))),
  );
  const nodes: object[] = [];
  const edges: object[] = [];
  for (const guess of guesses) {
    const { table, kind, id, name } = guess;
    const file = baseName(table.file);
    const links = table.header.flatMap((column) => {
      const target =
        column === id && name !== undefined ? undefined : targetOf(guess, column, guesses, missing);
      return target ? [[column, target.kind]] : [];
    });
    const references = Object.fromEntries(links);
    if (name === undefined && links.length >= 2) {
      const typeColumn = table.header.find((column) => /^(type|relation(ship)?)$/.test(columnKey(column)));
      const type = typeColumn === undefined ? { type: kind } : { typeColumn };
      edges.push({ file, ...type, from: links[0][0], to: links[1][0], undirected: false, references });
    } else {
      const key = id ?? table.header[0];
      nodes.push({ file, kind, id: key, name: name ?? key, ...(links.length > 0 && { references }) });
    }
  }
  return dump(
    { ...(missing.length > 0 && { missing }), nodes, ...(edges.length > 0 && { edges }) },
    { noRefs: true, lineWidth: -1 },
  );
}

function cellsOf({ header, rows }: Table, column: string): string[] {
  const index = header.indexOf(column);
  return rows.map((row) => row[index]);
}

function guessNodes(table: Table): Guess {
  const plural = stemOf(table.file).split('.').at(-1)!.toLowerCase();
  const kind = plural === 'people' ? 'person' : plural.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  const called = (key: string): string[] => table.header.filter((column) => columnKey(column) === key);
  const [name] = [
    ...called('name'),
    ...called('title'),
    ...table.header.filter((column) => /name$/i.test(column)),
  ];
  const likely = ['id', `${columnKey(kind)}id`, columnKey(kind), 'key', 'code'].flatMap(called);
  const id = [...likely, ...(name === undefined ? [] : [table.header[0], name])].find(
    (column) => new Set(cellsOf(table, column)).size === table.rows.length,
  );
  return { table, kind, id, name, ids: new Set(id === undefined ? [] : cellsOf(table, id)) };
}

/** Small numbers are ids in every table, so the column's name must point there too. */
function targetOf(own: Guess, column: string, guesses: Guess[], missing: string[]): Guess | undefined {
  const cells = cellsOf(own.table, column).filter((cell) => cell !== '' && !missing.includes(cell));
  const key = columnKey(column);
  const holders = guesses.filter(
    (other) =>
      !(other === own && column === own.id) && cells.length > 0 && cells.every((cell) => other.ids.has(cell)),
  );
  const isTelling = column !== own.id && (LINK_COLUMN.test(key) || cells.some((cell) => /\p{L}/u.test(cell)));
  const byPreference = [
    ...holders.filter((other) => other === own),
    ...holders.filter(({ name }) => name),
    ...holders,
  ];
  const subject = key.replace(/(id|key|code|\d+)$/, '');
  return (
    holders.find(({ kind }) => subject.endsWith(columnKey(kind))) ?? (isTelling ? byPreference[0] : undefined)
  );
}
