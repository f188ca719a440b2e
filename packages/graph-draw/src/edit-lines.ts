import type { Graph, GraphEdge, GraphEdits, GraphNode } from '@edgewise/graph-encoding';

export interface EditLine {
  mark: 'added' | 'removed';
  /** Such as `+ Mary -in-> kitchen`. */
  text: string;
}

/** Gives a function that puts each step's edits into words. Call it for every step of one story, in order. */
export function editDescriber(initial?: Graph): (edits: GraphEdits) => EditLine[] {
  const nodes = new Map(initial?.nodes.map((node) => [node.id, node]));
  const nameOf = (id: string): string => {
    const node = nodes.get(id);
    if (!node) return id;
    return node.name ?? (id.includes(node.kind) ? id : `${node.kind} ${id}`);
  };
  const nodeText = ({ id, kind, name }: GraphNode): string =>
    name === undefined ? nameOf(id) : `${name} (${kind})`;
  const edgeText = ({ from, to, type }: GraphEdge): string => `${nameOf(from)} -${type}-> ${nameOf(to)}`;

  return ({ add, remove }) => {
    const removed = [...(remove?.edges ?? []).map(edgeText), ...(remove?.nodes ?? []).map(nameOf)];
    for (const node of add?.nodes ?? []) nodes.set(node.id, node);
    const added = [...(add?.nodes ?? []).map(nodeText), ...(add?.edges ?? []).map(edgeText)];
    return [
      ...removed.map((text): EditLine => ({ mark: 'removed', text: `- ${text}` })),
      ...added.map((text): EditLine => ({ mark: 'added', text: `+ ${text}` })),
    ];
  };
}
