// The graphs of Daniel Johnson's text format, where a node is one string: its kind, then perhaps `#` and a suffix.
import { InputError, type Place } from '@edgewise/core';
import type { Graph, GraphNode } from '@edgewise/graph-encoding';
import * as z from 'zod';
import { parseJson } from './json-text.js';
import { shaped } from './shape.js';

const schema = z.object({
  nodes: z.array(z.string()),
  edges: z.array(z.object({ type: z.string().min(1), from: z.string(), to: z.string() })),
});

/** A node that is missing from a later graph still exists, so this takes the nodes so far. */
export function parseJohnsonGraph(json: string, earlier: GraphNode[], place: Place): Graph {
  const listed = shaped(schema, parseJson(json, place), 'graph', place);
  const nodes = new Map(earlier.map((node) => [node.id, node]));
  for (const id of listed.nodes) {
    if (id !== '' && !nodes.has(id)) nodes.set(id, { id, kind: kindOf(id) });
  }
  const edges = new Map(
    listed.edges.map(({ from, to, type }) => [JSON.stringify([from, to, type]), { from, to, type }]),
  );
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

function kindOf(label: string): string {
  return label.split('#')[0] || label;
}

/** Writes the graphs of one story, in order. As in the original, a node that has a name takes it as its type. */
export class JohnsonWriter {
  private readonly labels = new Map<string, string>();
  private readonly taken = new Set<string>();

  format(graph: Graph, place: Place): string {
    const nodes = graph.nodes.map((node) => this.label(node));
    if (nodes.length < this.labels.size) {
      throw new InputError("Johnson's format cannot remove a node.", 'Write JSON Lines (.jsonl).', place);
    }
    const edges = graph.edges.map(({ type, from, to }) => ({
      type,
      from: this.labels.get(from),
      to: this.labels.get(to),
    }));
    return JSON.stringify({ nodes: nodes.length > 0 ? nodes : [''], edges });
  }

  private label({ id, kind, name }: GraphNode): string {
    const known = this.labels.get(id);
    if (known !== undefined) return known;
    const type = name ?? kind;
    let label = kindOf(id) === type ? id : type;
    for (let suffix = this.taken.size; this.taken.has(label); suffix++) label = `${type}#${suffix}`;
    this.labels.set(id, label);
    this.taken.add(label);
    return label;
  }
}
