// A manifest says how any CSV files make a graph. docs/graph-files.md describes its keys.
import { InputError, quote, type Place } from '@edgewise/core';
import { isPlainObject, type PropertyGraph, type PropertyNode } from '@edgewise/graph-encoding';
import * as z from 'zod';
import { COLUMN_TYPES } from './column-values.js';
import { placed } from './placed.js';
import { shaped } from './shape.js';
import { graphFromTables, type EdgePlan, type Key, type NodePlan, type PropertyPlan } from './table-graph.js';
import { columnKey, findHeader, parseTable, type Table, type TextFile } from './table.js';

const text = z.union([z.string(), z.number(), z.boolean()]).transform((value) => String(value).trim());
const texts = z.preprocess((value) => [value].flat(), z.array(text));
const truth = z.union([z.boolean(), z.stringbool()]);

/** As pairs, since a column may be called `__proto__`. */
function pairsOf<Value>(value: z.ZodType<Value>): z.ZodType<[string, Value][]> {
  const pairs = z.array(z.tuple([z.string(), value]), 'expected a mapping');
  return z.preprocess((given) => (isPlainObject(given) ? Object.entries(given) : (given ?? [])), pairs);
}

const conventions = {
  missing: texts.optional(),
  decimal: z.enum(['.', ',']).optional(),
  dates: z.enum(['dmy', 'mdy']).optional(),
};

const tableKeys = {
  file: text,
  references: pairsOf(text),
  rename: pairsOf(text),
  types: pairsOf(z.enum(COLUMN_TYPES)),
  properties: texts.optional(),
  ignore: texts.default([]),
  ...conventions,
};

const nodeTable = z.strictObject({
  ...tableKeys,
  kind: text,
  id: text,
  name: text.optional(),
  aliasColumns: texts.default([]),
  aliases: pairsOf(texts),
});

const edgeTable = z.strictObject({
  ...tableKeys,
  type: text.optional(),
  typeColumn: text.optional(),
  from: text,
  to: text,
  undirected: truth.optional(),
});

const manifestSchema = z.strictObject({
  folder: texts.default(['.']),
  nodes: z.array(nodeTable),
  edges: z.array(edgeTable).default([]),
  ...conventions,
});

export type Manifest = z.infer<typeof manifestSchema>;
type Entry = z.infer<typeof nodeTable> | z.infer<typeof edgeTable>;

export function checkManifest(document: unknown, place: Place): Manifest {
  try {
    return shaped(manifestSchema, document, 'manifest', place);
  } catch (error) {
    throw new InputError((error as InputError).problem, 'Correct it to match docs/graph-files.md.', place);
  }
}

/** The files that a manifest needs, as it spells them. */
export function manifestFiles({ nodes, edges }: Manifest): string[] {
  return [...new Set([...nodes, ...edges].map(({ file }) => file))];
}

/** `files` has each of `manifestFiles`. `place` is the manifest's own. */
export function manifestGraph(manifest: Manifest, files: Map<string, TextFile>, place: Place): PropertyGraph {
  const entries: Entry[] = [...manifest.nodes, ...manifest.edges];
  const tables = new Map(
    manifestFiles(manifest).map((file) => [
      file,
      tableFor(
        files.get(file)!,
        entries.filter((entry) => entry.file === file),
      ),
    ]),
  );
  const mapping = (entry: Entry): TableMapping => new TableMapping(tables.get(entry.file)!, entry, manifest);
  const nodePlans = placed(place, () => manifest.nodes.map((entry) => mapping(entry).nodes(entry)));
  const edgePlans = placed(place, () => manifest.edges.map((entry) => mapping(entry).edges(entry)));
  const graph = graphFromTables(nodePlans, edgePlans);
  for (const { kind, aliases } of manifest.nodes) placed(place, () => addAliases(graph.nodes, kind, aliases));
  return graph;
}

function tableFor(file: TextFile, entries: Entry[]): Table {
  const needed = entries.flatMap((entry) =>
    'id' in entry ? [entry.id, entry.name ?? entry.id] : [entry.from, entry.to],
  );
  const lacking = (cells: string[]): string | undefined => {
    const keys = new Set(cells.map(columnKey));
    return needed.find((column) => !keys.has(columnKey(column)));
  };
  const rowsAre = entries.some((entry) => 'id' in entry) ? 'nodes' : 'edges';
  const table = parseTable(file, { isHeader: (cells) => lacking(cells) === undefined, rowsAre });
  if (table) return table;
  const header = findHeader(file.text)?.cells ?? [];
  throw noColumn(lacking(header) ?? needed[0], header, file.name);
}

function noColumn(column: string, header: string[], file: string): InputError {
  const known =
    header.length > 0 ? `Its columns are ${header.slice(0, 30).map(quote).join(', ')}.` : 'It is empty.';
  return new InputError(`The manifest names the column ${quote(column)}, which this file lacks.`, known, {
    file,
  });
}

/** One entry of a manifest, with its column names looked up in its table. */
class TableMapping {
  private readonly references: Map<number, string>;

  constructor(
    private readonly table: Table,
    private readonly entry: Entry,
    private readonly manifest: Manifest,
  ) {
    this.references = this.byColumn(entry.references);
    for (const kind of this.references.values()) {
      if (manifest.nodes.some((nodes) => nodes.kind === kind)) continue;
      throw new InputError(
        `\`references\` names the kind ${quote(kind)}, which no table has.`,
        'Use a `kind` from `nodes`.',
      );
    }
  }

  nodes(entry: z.infer<typeof nodeTable>): NodePlan {
    const id = this.column(entry.id);
    const usual = this.table.header.findIndex((cell) => columnKey(cell) === 'name');
    const name = entry.name === undefined ? (usual < 0 ? id : usual) : this.column(entry.name);
    const aliases = entry.aliasColumns.map((column) => this.column(column));
    return {
      ...this.common([id, name, ...aliases]),
      id: { column: id, scope: entry.kind },
      name,
      aliases,
      labelOf: () => entry.kind,
    };
  }

  edges(entry: z.infer<typeof edgeTable>): EdgePlan {
    const { type, typeColumn, undirected } = entry;
    if ((type === undefined) === (typeColumn === undefined)) {
      throw new InputError(
        `The edges of ${quote(entry.file)} need either \`type\` or \`typeColumn\`.`,
        'Give one of them.',
      );
    }
    const types = typeColumn === undefined ? -1 : this.column(typeColumn);
    const [from, to] = [this.end(entry.from), this.end(entry.to)];
    const distinct = entry.properties?.length === 0;
    return {
      ...this.common([from.column, to.column, types]),
      from,
      to,
      undirected,
      distinct,
      labelOf: (row) => type ?? row[types],
    };
  }

  private end(name: string): Key {
    const column = this.column(name);
    const kinds = new Set(this.manifest.nodes.map(({ kind }) => kind));
    const scope = this.references.get(column) ?? (kinds.size === 1 ? [...kinds][0] : undefined);
    if (scope !== undefined) return { column, scope };
    throw new InputError(
      `The manifest does not say which kind of node ${quote(name)} holds.`,
      'Add it under `references`, as `column: kind`.',
    );
  }

  /** Every column that is not `used` is a property, unless the entry lists or ignores some. */
  private common(used: number[]): Pick<NodePlan, 'table' | 'conventions' | 'properties'> {
    const { table, entry, manifest } = this;
    const [renamed, types] = [this.byColumn(entry.rename), this.byColumn(entry.types)];
    const ignored = entry.ignore.map((column) => this.column(column));
    const listed = entry.properties?.map((column) => this.column(column));
    const properties = table.header.flatMap((cell, column): PropertyPlan[] => {
      const isKept = listed?.includes(column) ?? (cell !== '' && !used.includes(column));
      const isLink = 'id' in entry && this.references.has(column);
      if (!(isKept || isLink) || ignored.includes(column)) return [];
      return [
        {
          column,
          name: renamed.get(column) ?? cell,
          type: types.get(column),
          scope: this.references.get(column),
        },
      ];
    });
    const { missing = manifest.missing, decimal = manifest.decimal, dates = manifest.dates } = entry;
    return { table, conventions: { missing, decimal, dates }, properties };
  }

  private byColumn<Value>(pairs: [string, Value][]): Map<number, Value> {
    return new Map(pairs.map(([name, value]) => [this.column(name), value]));
  }

  private column(name: string): number {
    const { header, file } = this.table;
    const matching = (same: (cell: string) => boolean): number[] =>
      header.flatMap((cell, column) => (same(cell) ? [column] : []));
    const exact = matching((cell) => cell === name);
    const found = exact.length > 0 ? exact : matching((cell) => columnKey(cell) === columnKey(name));
    if (found.length > 1)
      throw new InputError(`Two columns are called ${quote(name)}.`, 'Rename one.', { file });
    if (found.length === 0) throw noColumn(name, header, file);
    return found[0];
  }
}

/** Each key is a node's id in its table, or else its name. */
function addAliases(nodes: PropertyNode[], kind: string, aliases: [string, string[]][]): void {
  if (aliases.length === 0) return;
  const ofKind = nodes.filter((node) => node.kind === kind);
  const byId = new Map(ofKind.map((node) => [node.id, node]));
  const byName = new Map<string, PropertyNode | undefined>();
  for (const node of ofKind)
    byName.set(columnKey(node.name), byName.has(columnKey(node.name)) ? undefined : node);
  for (const [key, names] of aliases) {
    const node = byId.get(`${kind}:${key}`) ?? byName.get(columnKey(key));
    if (!node)
      throw new InputError(
        `\`aliases\` has ${quote(key)}, which is not exactly one ${quote(kind)}.`,
        'Give its id or its name.',
      );
    node.aliases = [...(node.aliases ?? []), ...names];
  }
}
