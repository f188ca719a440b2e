import { InputError, Random } from '@edgewise/core';
import type {
  Course,
  Lesson,
  PropertyGraph,
  PropertyNode,
  QuestionTemplates,
} from '@edgewise/graph-encoding';
import { GraphAsker, NO_QUESTION, type SolvedDraft, type TrueAnswer } from './graph-asker.js';
import {
  checkQuestion,
  existenceQuestion,
  kindQuestion,
  neighbourQuestion,
  propertyQuestion,
  relativeQuestion,
} from './graph-node-questions.js';
import { edgePropertyQuestion, linkQuestion, pathQuestion } from './graph-pair-questions.js';
import { extremeQuestion, setQuestion, summaryQuestion } from './graph-set-questions.js';
import { GraphSurvey } from './graph-survey.js';
import { findTerm, templateForms } from './graph-templates.js';
import { nonsenseLessons } from './nonsense.js';
import { lessonOf, politely, sentenceOf } from './wording.js';

export interface GraphCourseOptions {
  /** How many answerable lessons to write. Default: 40,000. */
  count?: number;
  seed?: number;
  templates?: QuestionTemplates;
}

export interface GraphExercise {
  graph: PropertyGraph;
  english: string;
  type: string;
  answer: TrueAnswer;
}

export interface GraphCourse {
  course: Course;
  /** Questions to try on the trained model. */
  suggestions: string[];
  /** Questions with their true answers. Each names only nodes that no lesson names, if the graph can spare some. */
  exercises: (count: number, seed?: number) => GraphExercise[];
}

interface Form {
  type: string;
  weight: number;
  make: (asker: GraphAsker) => SolvedDraft;
}

const someForm = (asker: GraphAsker): 'set' | 'count' | 'any' =>
  asker.chance(0.12) ? 'any' : asker.chance(0.5) ? 'set' : 'count';
const someSort = (asker: GraphAsker): 'equal' | 'negated' | 'compared' =>
  asker.chance(0.15) ? 'negated' : asker.chance(0.4) ? 'compared' : 'equal';
const form = (type: string, weight: number, make: Form['make']): Form => ({ type, weight, make });

const FORMS: Form[] = [
  form('Property', 8, propertyQuestion),
  form('Filter', 6, (asker) => setQuestion(asker, asker.chance(0.1) ? 'any' : 'set', ['equal'])),
  form('FilterCount', 5, (asker) => setQuestion(asker, 'count', ['equal'])),
  form('Neighbours', 7, (asker) => neighbourQuestion(asker, 'forward', 'set')),
  form('NeighboursBack', 5, (asker) => neighbourQuestion(asker, 'back', 'set')),
  form('Comparison', 9, (asker) => setQuestion(asker, someForm(asker), ['compared'])),
  form('Extreme', 5, extremeQuestion),
  form('TwoFilters', 12, (asker) => setQuestion(asker, someForm(asker), [someSort(asker), someSort(asker)])),
  form('Path', 4, pathQuestion),
  form('EdgeProperty', 3, edgePropertyQuestion),
  form('NeighbourCount', 6, (asker) =>
    neighbourQuestion(asker, asker.random.pick(['forward', 'back', 'either'] as const), 'count'),
  ),
  form('NeighboursEither', 2, (asker) => neighbourQuestion(asker, 'either', 'set')),
  form('NeighboursByKind', 2, kindQuestion),
  form('NeighbourFilter', 7, (asker) =>
    setQuestion(
      asker,
      someForm(asker),
      asker.chance(0.2) ? ['edge'] : asker.random.shuffled(['edge', someSort(asker)] as const),
    ),
  ),
  form('Negation', 4, (asker) => setQuestion(asker, someForm(asker), ['negated'])),
  form('Relative', 5, relativeQuestion),
  form('Summary', 3, summaryQuestion),
  form('Check', 2, checkQuestion),
  form('Link', 2, linkQuestion),
  form('Kind', 2, (asker) => setQuestion(asker, asker.chance(0.5) ? 'count' : 'set', [])),
  form('Existence', 2, existenceQuestion),
];

const STRAYS = ['not', 'not', 'not', 'without', 'under', 'over', 'highest', 'or', 'between', 'average'];

/** A graph with fewer nodes of a kind than this has none of them to spare. */
const FEWEST_TO_HOLD_OUT = 10;
const [HELD_OUT_SHARE, NONSENSE_SHARE, TEMPLATE_WEIGHT, TRIES] = [0.2, 0.1, 2, 30];

/** Makes a course from a graph's own kinds, properties and edge types, so that nobody need label a question. */
export function graphCourse(graph: PropertyGraph, options: GraphCourseOptions = {}): GraphCourse {
  const { count = 40_000, seed = 1, templates } = options;
  const random = new Random('graph course', seed);
  const survey = new GraphSurvey(graph);
  for (const [name, synonyms] of templates?.synonyms ?? []) {
    try {
      const found = findTerm(survey.terms, name, ['property', 'edge', 'kind']);
      for (const term of survey.terms) if (term.name === found.name) survey.addSynonyms(term, synonyms);
    } catch (error) {
      throw error instanceof InputError ? error.within({ file: templates?.file, at: 'synonyms' }) : error;
    }
  }
  const heldOut = new Set<PropertyNode>();
  const spared = new Set<string>();
  for (const [kind, nodes] of survey.kinds) {
    if (nodes.length < FEWEST_TO_HOLD_OUT) continue;
    spared.add(kind);
    for (const node of random.sample(nodes, Math.floor(nodes.length * HELD_OUT_SHARE))) heldOut.add(node);
  }
  const isTestable = (node: PropertyNode): boolean =>
    (heldOut.has(node) || !spared.has(node.kind)) && survey.hasOwnName(node);

  const teacher = new GraphAsker(survey, random, (node) => !heldOut.has(node));
  const own = templates
    ? templateForms(survey, templates).map(([type, make]) => form(type, TEMPLATE_WEIGHT, make))
    : [];
  const forms = [...own, ...FORMS].filter((candidate) => draw(candidate, teacher, 10 * TRIES));
  const draws = forms.flatMap((each) => Array.from({ length: each.weight }, () => each));
  const lessons: Lesson[] = [];
  while (lessons.length < count) {
    const draft = draw(random.pick(draws), teacher, TRIES);
    if (draft) lessons.push(lessonOf(graph, politely(draft, random)));
  }
  const answerable = lessons.filter((lesson) => lesson.form !== 'refusal');
  const nonsense = nonsenseLessons(answerable, Math.ceil(count * NONSENSE_SHARE), STRAYS, random);

  const solved = (
    each: Form,
    asker: GraphAsker,
    isWanted: (answer: TrueAnswer) => boolean = () => true,
  ): GraphExercise[] => {
    for (let tries = 0; tries < TRIES; tries++) {
      const draft = draw(each, asker, 1);
      const answer = draft?.solve();
      if (answer !== undefined && isWanted(answer))
        return [{ graph, english: sentenceOf(draft!.phrase), type: each.type, answer }];
    }
    return [];
  };
  const plain = new GraphAsker(survey, random, (node) => survey.hasOwnName(node), true);
  const isShort = (answer: TrueAnswer): boolean =>
    !Array.isArray(answer) || (answer.length > 0 && answer.length < 12);
  const suggestions = forms
    .slice(0, Math.min(own.length, 4) + 10)
    .flatMap((each) => solved(each, plain, isShort).map(({ english }) => english));

  return {
    course: { terms: survey.terms, lessons: [...lessons, ...nonsense] },
    suggestions,
    exercises(wanted, exerciseSeed = seed) {
      const examiner = new GraphAsker(survey, new Random('graph exercises', exerciseSeed), isTestable);
      return Array.from({ length: wanted }, (_, index) =>
        solved(forms[index % forms.length], examiner),
      ).flat();
    },
  };
}

function draw({ make }: Form, asker: GraphAsker, tries: number): SolvedDraft | undefined {
  for (let left = tries; left > 0; left--) {
    try {
      return make(asker);
    } catch (error) {
      if (error !== NO_QUESTION) throw error;
    }
  }
  return undefined;
}
