/** A date is an ISO 8601 string. A missing value is an absent key. */
export type PropertyValue = string | number | boolean;

/** A map, so that a property may be called `__proto__`. */
export type Properties = Map<string, PropertyValue>;

export interface PropertyNode {
  /** Unique in the graph. */
  id: string;
  kind: string;
  name: string;
  aliases?: string[];
  properties: Properties;
}

export interface PropertyEdge {
  from: string;
  to: string;
  type: string;
  undirected?: boolean;
  /** From 0 to 1; 1 when absent. */
  strength?: number;
  properties?: Properties;
}

/** The graph that the reader is asked about. */
export interface PropertyGraph {
  nodes: PropertyNode[];
  edges: PropertyEdge[];
}
