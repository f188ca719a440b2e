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
export { EditableGraph, edgeKey, editsBetween, type Changes } from './editable-graph.js';
export { GraphComparison, type Agreement } from './graph-comparison.js';
export {
  FIRST_WORD,
  Lexicon,
  NAME,
  UNKNOWN,
  type LexiconData,
  type Mention,
  type Sentence,
} from './lexicon.js';
export {
  offsetsOf,
  ownersOf,
  packGraphs,
  routeMessages,
  type IndexedGraph,
  type MessageRoutes,
  type PackedGraphs,
} from './packed-graphs.js';
export { Phrases } from './phrases.js';
export {
  edgeSchema,
  editsSchema,
  graphSchema,
  nodeSchema,
  questionSchema,
  statementSchema,
  stepSchema,
  storySchema,
} from './story-schema.js';
export { atStep, checkStory, firstExamples, isLog, placeOf, targetChanges, targetGraphs } from './targets.js';
export { findWords, phraseKey, words, type Word } from './words.js';
export {
  GraphIndex,
  type GraphChanges,
  type IndexedEdge,
  type IndexedNode,
  type Usage,
} from './graph-index.js';
export { CAUTIONS, isLinked, MentionLinker, type LinkedToken } from './mention-linking.js';
export { isDate, literalAt, nameKey, questionWords, type Literal } from './question-words.js';
export {
  ANSWER_FORMS,
  OPERATIONS,
  type AnswerForm,
  type Course,
  type Lesson,
  type Operation,
  type OperationSignature,
  type PropertyType,
  type QuestionTemplates,
  type TaughtHop,
  type Term,
  type TermRole,
} from './reading-program.js';
export { spokenName, termWordings, type TermWordings } from './term-wordings.js';
export {
  fromGraphology,
  fromGraphologyEdge,
  fromGraphologyNode,
  isPlainObject,
  liftStrengths,
  toProperties,
  type Attributes,
  type GraphologyJson,
} from './graphology.js';
export { watchGraphology, type LiveGraphology } from './watch-graphology.js';
