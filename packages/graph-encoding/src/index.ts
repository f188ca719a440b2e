export type { Properties, PropertyEdge, PropertyGraph, PropertyNode, PropertyValue } from './property-graph.js';
export {
  isQuestion,
  type Answer,
  type Graph,
  type GraphEdge,
  type GraphEdits,
  type GraphNode,
  type Question,
  type Statement,
  type Step,
  type Story,
} from './story.js';
