// Builds a graph from tables. Neo4j's headers and a manifest are two ways to write the plans below.
import { checkLimit, InputError, quote } from '@edgewise/core';
import {
  liftStrengths,
  type Properties,
  type PropertyEdge,
  type PropertyGraph,
  type PropertyNode,
} from '@edgewise/graph-encoding';
import { columnValues, type ColumnType, type Conventions } from './column-values.js';
import { rowPlace, type Table } from './table.js';

/** A column of ids. Ids are unique only within their `scope`; `''` is the whole graph. */
export interface Key {
  column: number;
  scope: string;
}

export interface PropertyPlan {
  column: number;
  name: string;
  type?: ColumnType;
  /** It is a foreign key into this scope. On a node it becomes an edge; on an edge, the name of that node. */
  scope?: string;
}

interface TablePlan {
  table: Table;
  conventions: Conventions;
  properties: PropertyPlan[];
  /** A row's kind or type. */
  labelOf(row: string[]): string;
}

export interface NodePlan extends TablePlan {
  id: Key;
  name: number;
  /** Columns of other names, with `;` between them. */
  aliases: number[];
}

export interface EdgePlan extends TablePlan {
  from: Key;
  to: Key;
  undirected?: boolean;
  /** Rows that give the same edge count once. */
  distinct?: boolean;
}

export function graphFromTables(nodePlans: NodePlan[], edgePlans: EdgePlan[]): PropertyGraph {
  const builder = new GraphBuilder();
  const made = nodePlans.map((plan) => builder.addNodes(plan));
  nodePlans.forEach((plan, index) => builder.addForeignKeys(plan, made[index]));
  for (const plan of edgePlans) builder.addEdges(plan);
  liftStrengths(builder.edges);
  return { nodes: [...builder.nodes.values()], edges: builder.edges };
}

class GraphBuilder {
  readonly nodes = new Map<string, PropertyNode>();
  readonly edges: PropertyEdge[] = [];
  private readonly distinctEdges = new Set<string>();

  addNodes(plan: NodePlan): PropertyNode[] {
    const { table } = plan;
    checkLimit('nodes', this.nodes.size + table.rows.length, { file: table.file });
    const properties = this.propertiesOf(
      plan,
      plan.properties.filter(({ scope }) => scope === undefined),
    );
    return table.rows.map((cells, row) => {
      const key = required(plan, row, plan.id.column);
      const id = scoped(plan.id.scope, key);
      if (this.nodes.has(id)) {
        throw new InputError(
          `An earlier row has the id ${quote(key)} too.`,
          'Give each node its own.',
          rowPlace(table, row),
        );
      }
      // A name such as NULL is a name, whatever the markers for missing values are.
      const node: PropertyNode = {
        id,
        kind: plan.labelOf(cells),
        name: cells[plan.name] || key,
        properties: properties[row],
      };
      const aliases = plan.aliases.flatMap((column) => present(plan, row, column)?.split(';') ?? []);
      if (aliases.length > 0) node.aliases = aliases.map((alias) => alias.trim()).filter(Boolean);
      this.nodes.set(id, node);
      return node;
    });
  }

  addForeignKeys(plan: NodePlan, nodes: PropertyNode[]): void {
    for (const { column, name, scope } of plan.properties) {
      if (scope === undefined) continue;
      nodes.forEach(({ id }, row) => {
        if (present(plan, row, column) === undefined) return;
        this.edges.push({ from: id, to: this.find(plan, row, { column, scope }).id, type: name });
      });
    }
    checkLimit('edges', this.edges.length, { file: plan.table.file });
  }

  addEdges(plan: EdgePlan): void {
    checkLimit('edges', this.edges.length + plan.table.rows.length, { file: plan.table.file });
    const properties = this.propertiesOf(plan, plan.properties);
    plan.table.rows.forEach((cells, row) => {
      const [from, to] = [this.find(plan, row, plan.from).id, this.find(plan, row, plan.to).id];
      const edge: PropertyEdge = { from, to, type: plan.labelOf(cells) };
      if (edge.type === '')
        throw new InputError('This edge has no type.', 'Fill it in.', rowPlace(plan.table, row));
      if (plan.distinct) {
        const key = JSON.stringify([edge.type, ...(plan.undirected && to < from ? [to, from] : [from, to])]);
        if (this.distinctEdges.has(key)) return;
        this.distinctEdges.add(key);
      }
      if (plan.undirected) edge.undirected = true;
      if (properties[row].size > 0) edge.properties = properties[row];
      this.edges.push(edge);
    });
  }

  private propertiesOf(plan: TablePlan, columns: PropertyPlan[]): Properties[] {
    const { table } = plan;
    const properties = table.rows.map((): Properties => new Map());
    const names = new Set<string>();
    for (const { column, name, type, scope } of columns) {
      if (names.has(name)) {
        throw new InputError(`Two columns are called ${quote(name)}.`, 'Rename one.', { file: table.file });
      }
      names.add(name);
      const values =
        scope === undefined
          ? columnValues(table, column, type, plan.conventions)
          : table.rows.map(
              (_, row) => present(plan, row, column) && this.find(plan, row, { column, scope }).name,
            );
      values.forEach((value, row) => value !== undefined && properties[row].set(name, value));
    }
    return properties;
  }

  private find(plan: TablePlan, row: number, { column, scope }: Key): PropertyNode {
    const key = required(plan, row, column);
    const node = this.nodes.get(scoped(scope, key));
    if (node) return node;
    throw new InputError(
      `The column ${quote(plan.table.header[column])} has ${quote(key)}, which is the id of no ${scope ? `${quote(scope)} ` : ''}node.`,
      'Add the node, or correct the id. If it stands for no value, list it under `missing` in a manifest.',
      rowPlace(plan.table, row),
    );
  }
}

function scoped(scope: string, key: string): string {
  return scope === '' ? key : `${scope}:${key}`;
}

function present({ table, conventions }: TablePlan, row: number, column: number): string | undefined {
  const cell = table.rows[row][column];
  return cell === '' || conventions.missing?.includes(cell) ? undefined : cell;
}

function required(plan: TablePlan, row: number, column: number): string {
  const cell = present(plan, row, column);
  if (cell !== undefined) return cell;
  const { table } = plan;
  throw new InputError(
    `The column ${quote(table.header[column])} has no id.`,
    'Fill it in, or remove the row.',
    rowPlace(table, row),
  );
}
