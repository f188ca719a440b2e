// A user's own wordings, each with a path through the graph.
import { InputError, quote } from '@edgewise/core';
import {
  spokenName,
  type PropertyNode,
  type QuestionTemplates,
  type Term,
  type TermRole,
} from '@edgewise/graph-encoding';
import { namesOf, NO_QUESTION, type GraphAsker, type SolvedDraft, type TrueAnswer } from './graph-asker.js';
import type { GraphSurvey } from './graph-survey.js';
import { step, type Step } from './wording.js';

type Template = QuestionTemplates['questions'][number];

const FORMS = { one: 'one', list: 'set', count: 'count', exists: 'any' } as const;

/** One form of question per wording. It checks each against the graph, so that a slip is found before training. */
export function templateForms(
  survey: GraphSurvey,
  { questions, file }: QuestionTemplates,
): [string, (asker: GraphAsker) => SolvedDraft][] {
  return questions.flatMap((template, index) =>
    template.ask.map((wording): [string, (asker: GraphAsker) => SolvedDraft] => {
      try {
        return [wording, templateForm(survey, template, wording)];
      } catch (error) {
        throw error instanceof InputError ? error.within({ file, at: `question ${index + 1}` }) : error;
      }
    }),
  );
}

/** Letter case, spaces and underscores do not matter. Earlier roles win. */
export function findTerm(terms: Term[], name: string, roles: TermRole[]): Term {
  const choices = roles.flatMap((role) => terms.filter((term) => term.role === role));
  const term =
    choices.find((other) => other.name === name) ??
    choices.find((other) => spokenName(other.name) === spokenName(name));
  if (term) return term;
  const what = roles.map((role) => (role === 'edge' ? 'edge type' : role)).join(' or ');
  const known = [...new Set(choices.map((other) => other.name))].slice(0, 40).map(quote).join(', ');
  throw new InputError(`The graph has no ${what} ${quote(name)}.`, `It has ${known || 'none'}.`);
}

function templateForm(
  survey: GraphSurvey,
  { path, answer, kind }: Template,
  wording: string,
): (asker: GraphAsker) => SolvedDraft {
  const [before, blank, after, ...more] = wording.split(/\{([^{}]*)\}/);
  if (blank === undefined || more.length > 0 || /[{}]/.test(before + after)) {
    throw new InputError(
      `${quote(wording)} needs exactly one blank.`,
      'Write a kind or a property in braces, as in {person}.',
    );
  }
  const subject = findTerm(survey.terms, blank.trim(), ['kind', 'property']);
  const hops = path.map((text, index): Step => {
    const back = /^back\s+(.+)$/i.exec(text)?.[1];
    const term = findTerm(
      survey.terms,
      back ?? text,
      back || index + 1 < path.length ? ['edge'] : ['edge', 'property'],
    );
    return step(term.role === 'property' ? 'values' : back ? 'followBack' : 'follow', term.name);
  });
  const read = hops.at(-1)?.operation === 'values' ? hops.pop() : undefined;
  if (kind !== undefined) hops.push(step('ofKind', findTerm(survey.terms, kind, ['kind']).name));

  const walk = (start: PropertyNode[]): PropertyNode[] =>
    hops.reduce((nodes, { operation, term }) => {
      if (operation === 'ofKind') return nodes.filter((node) => node.kind === term);
      return [
        ...new Set(
          nodes.flatMap((node) => survey.neighbours(node, operation === 'follow' ? 'forward' : 'back', term)),
        ),
      ];
    }, start);
  const resultsOf = (start: PropertyNode[]): (string | number | boolean)[] =>
    read
      ? [...new Set(walk(start).flatMap(({ properties }) => properties.get(read.term!) ?? []))]
      : namesOf(walk(start));
  const starts = survey.graph.nodes.filter((node) =>
    subject.role === 'kind' ? node.kind === subject.name : node.properties.has(subject.name),
  );
  if (resultsOf(starts).length === 0) {
    throw new InputError(
      `The path of ${quote(wording)} leads nowhere in this graph.`,
      'To go against an edge, write "back" before its type.',
    );
  }

  const form = answer ? FORMS[answer] : read ? 'one' : 'set';
  return (asker) => {
    const node = asker.node(starts);
    const value = node.properties.get(subject.name);
    const mention = { text: subject.role === 'kind' ? node.name : String(value) };
    if (mention.text.trim() === '') throw NO_QUESTION;
    const first =
      subject.role === 'kind'
        ? [step('seed', subject.name, mention)]
        : [step('every'), step('keep', subject.name, mention)];
    const solve = (): TrueAnswer | undefined => {
      const results = resultsOf(
        subject.role === 'kind'
          ? [node]
          : starts.filter(({ properties }) => properties.get(subject.name) === value),
      );
      if (results.length === 0 && (read || form === 'one')) return undefined;
      return form === 'count' ? results.length : form === 'any' ? results.length > 0 : results;
    };
    return {
      phrase: [before, mention, after],
      form,
      steps: [...first, ...hops, ...(read ? [read] : [])],
      solve,
    };
  };
}
