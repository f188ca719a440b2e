export type {
  Properties,
  PropertyEdge,
  PropertyGraph,
  PropertyNode,
  PropertyValue,
} from './property-graph.js';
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
export type {
  GraphAnswer,
  GraphQuestion,
  Program,
  QuestionArguments,
  ReaderExample,
} from './graph-question.js';
export { TRANSIT, transitGraph, transitNode, type Connection } from './transit.js';
