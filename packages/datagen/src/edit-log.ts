import type { Graph, GraphEdge, Statement } from '@edgewise/graph-encoding';

/** Collects the edits of one sentence after another. As in Johnson's files, a node's kind is its id up to `#`. */
export class EditLog {
  private readonly known = new Set<string>();
  /** By type, then by source. */
  private readonly pointers = new Map<string, Map<string, GraphEdge>>();
  private added: Graph = { nodes: [], edges: [] };
  private removed: GraphEdge[] = [];

  /** Adds the node at its first use. */
  node(id: string): string {
    if (!this.known.has(id)) {
      this.known.add(id);
      this.added.nodes.push({ id, kind: id.split('#')[0] });
    }
    return id;
  }

  /** Adds an edge that stays. */
  link(from: string, type: string, to: string): void {
    this.added.edges.push({ from, to, type });
  }

  /** Aims a node's one edge of this type, at most once a sentence. */
  point(from: string, type: string, to: string): void {
    if (!this.pointers.has(type)) this.pointers.set(type, new Map());
    const edges = this.pointers.get(type)!;
    const old = edges.get(from);
    if (old?.to === to) return;
    if (old) this.removed.push(old);
    const edge = { from, to, type };
    edges.set(from, edge);
    this.added.edges.push(edge);
  }

  /** What has been added since the last sentence. */
  additions(): Graph {
    return this.added;
  }

  /** Closes a sentence with the edits since the last one. */
  statement(text: string): Statement {
    const statement = {
      text,
      add: this.added,
      ...(this.removed.length > 0 && { remove: { edges: this.removed } }),
    };
    this.added = { nodes: [], edges: [] };
    this.removed = [];
    return statement;
  }
}
