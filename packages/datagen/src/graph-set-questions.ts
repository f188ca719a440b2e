// Questions about all the nodes of a kind that fit a description.
import type { AnswerForm, PropertyNode } from '@edgewise/graph-encoding';
import { namesOf, NO_QUESTION, type GraphAsker, type SolvedDraft, type TrueAnswer } from './graph-asker.js';
import { edgeClause, propertyClause, type Clause, type ClauseSort } from './graph-clauses.js';
import type { Column } from './graph-survey.js';
import { step, type Phrase, type Slots, type Step } from './wording.js';

/** `{things}` or `{thing}` is the kind with its clauses, less the last if `{are}` or `{is}` states that. */
const SET_WORDINGS = {
  set: `
    <which> {thing} {is}
    <which> {thing} {is}
    <which> (of the |||){things} {are}
    <which> {things} {are}
    <list> {things}
    <list> {things} (that|who|which) {are}
    (what|who|which) are (all |)the {things}
    <which> {things} are there
    {who} {is}`,
  count: `
    how many {things} {are}
    how many (of the |||){things} {are}
    how many {thing} {are}
    how many {things} are there( in total|||)
    how many {things}
    <count> {things}
    <count> {things} (that|who|which) {are}
    how many {things} are there (that|who) {are}
    how many {kinds} are there {with}`,
  any: `
    is there (a|an|any) {thing}
    are there( any|) {things}
    is there (a|an|any) {thing} (that|who) {is}
    (does|do) any {thing} {are}`,
};

/** No "oldest" or "first": the oldest has the lowest date but the highest age. */
const EXTREMES = {
  number: [
    '(highest|highest|largest|greatest|biggest|maximum|most|latest)',
    '(lowest|lowest|smallest|minimum|least|fewest|earliest)',
  ],
  date: ['(latest|latest|most recent|highest)', '(earliest|earliest|lowest)'],
};

export interface Description {
  slots: Slots;
  /** Call it after the slots are filled, because the hops follow the order of the text. */
  steps(): Step[];
  members(): PropertyNode[];
}

/** A kind, narrowed by clauses of these sorts, worded to suit `wording`. */
function describe(
  asker: GraphAsker,
  kind: string,
  sorts: (ClauseSort | 'edge')[],
  wording: string,
): Description {
  const edge = sorts.includes('edge') ? edgeClause(asker, kind) : undefined;
  const model = edge?.model ?? asker.node(asker.survey.kinds.get(kind)!);
  const used = new Set<Column>();
  const clauses = sorts.map((sort): Clause => {
    if (sort === 'edge') return edge!;
    const column = asker.column(
      (other) => other.kind === kind && !used.has(other) && (sort !== 'compared' || isOrdered(other)),
    );
    used.add(column);
    return propertyClause(asker, column, sort, model);
  });
  const isKindless = wording.includes('{who}');
  const left = [...clauses];
  const last = /\{(?:are|is|with)\}/.test(wording) ? left.pop() : null;
  if (last === undefined || (left.length > 0 && !wording.includes('{thing'))) throw NO_QUESTION;

  const order: Clause[] = [];
  const voice = (clause: Clause, phrase: Phrase): Phrase => {
    order.push(clause);
    return phrase;
  };
  /** "have age 30 and city Paris" may leave out the second verb. */
  const listed = (group: Clause[], part: 'predicate' | 'modifier', plural: boolean): Phrase =>
    group.map((clause, index) => {
      const isShort = index > 0 && group[0].feature && (asker.plainly || asker.chance(0.6));
      return [
        index > 0 ? ' and ' : '',
        voice(clause, (isShort && clause.feature?.()) || clause[part](plural)),
      ];
    });
  const isShared = last && left.length > 0 && !wording.includes('{with}') && !asker.chance(0.4);
  const predicates = last ? [...(isShared ? left.splice(-1) : []), last] : [];
  const nounPhrase = (plural: boolean): Phrase => {
    const before = left.filter(({ adjective }) => adjective && asker.chance(0.7));
    const after = left.filter((clause) => !before.includes(clause));
    const adjectives = before.map((clause) => [voice(clause, clause.adjective!), ' ']);
    const noun = asker.spell('kind', kind, plural ? 'plural' : 'singular');
    return [adjectives, noun, after.length > 0 ? ' ' : '', listed(after, 'modifier', plural)];
  };
  return {
    slots: {
      ...asker.kindSlots(kind),
      things: () => nounPhrase(true),
      thing: () => nounPhrase(false),
      are: () => listed(predicates, 'predicate', true),
      is: () => listed(predicates, 'predicate', false),
      with: () => listed(predicates, 'modifier', true),
      who: () => asker.say('<who>', {}),
    },
    steps() {
      const start = !edge
        ? [step('every', isKindless ? undefined : kind)]
        : isKindless
          ? edge.steps
          : [...edge.steps, step('ofKind', kind)];
      return [...start, ...order.filter((clause) => clause !== edge).flatMap(({ steps }) => steps)];
    },
    members() {
      const { survey } = asker;
      const kinds = new Set(
        survey.columns
          .filter(({ property }) => property === [...used][0]?.property)
          .map((column) => column.kind),
      );
      const nodes = isKindless
        ? survey.graph.nodes.filter((node) => edge || kinds.has(node.kind))
        : survey.kinds.get(kind)!;
      return nodes.filter((node) => clauses.every((clause) => clause.holds(node)));
    },
  };
}

function isOrdered({ type }: Column): boolean {
  return type === 'number' || type === 'date';
}

/** Which, how many, or whether any. */
export function setQuestion(
  asker: GraphAsker,
  form: AnswerForm & keyof typeof SET_WORDINGS,
  sorts: (ClauseSort | 'edge')[],
): SolvedDraft {
  const kind =
    sorts.length > 0 && sorts[0] !== 'edge'
      ? asker.column().kind
      : asker.pick([...asker.survey.kinds.keys()]);
  const wording = asker.wording(SET_WORDINGS[form]);
  const description = describe(asker, kind, sorts, wording);
  const phrase = asker.say(wording, description.slots);
  const solve = (): TrueAnswer => {
    const members = description.members();
    return form === 'set' ? namesOf(members) : form === 'count' ? members.length : members.length > 0;
  };
  return { phrase, form, steps: description.steps(), solve };
}

/** The nodes with a column's highest or lowest value. */
export function extreme(
  asker: GraphAsker,
  { property, type }: Column,
): { slots: Slots; step: Step; among(nodes: PropertyNode[]): PropertyNode[] } {
  const isLowest = asker.chance(0.5);
  const rank = ({ properties }: PropertyNode): number => {
    const value = properties.get(property);
    return (isLowest ? -1 : 1) * (typeof value === 'number' ? value : Date.parse(String(value)));
  };
  return {
    slots: {
      most: () => asker.say(EXTREMES[type as 'number' | 'date'][Number(isLowest)], {}),
      property: () => asker.spell('property', property),
    },
    step: step(isLowest ? 'lowest' : 'highest', property),
    among(nodes) {
      const top = nodes.reduce((best, node) => (rank(node) > best ? rank(node) : best), -Infinity);
      return nodes.filter((node) => rank(node) === top);
    },
  };
}

export function orderedColumn(asker: GraphAsker): Column {
  return asker.column(isOrdered);
}

function someScope(asker: GraphAsker): (ClauseSort | 'edge')[] {
  return asker.chance(0.3) ? [asker.random.pick(['equal', 'edge'] as const)] : [];
}

export function extremeQuestion(asker: GraphAsker): SolvedDraft {
  const column = orderedColumn(asker);
  const ranking = extreme(asker, column);
  const wantsValue = asker.chance(0.3);
  const wording = asker.wording(
    wantsValue
      ? `(<whatIs>|<tell>) the {most} {property} (of any {thing}|(of|among|for) (the |all |){things})
         (<whatIs>|<tell>) the {most} {property}`
      : `<which> {thing} has the {most} {property}
         <which> ({thing} has|{things} have) the {most} {property}
         (<tell>|<whatIs>|who is|name) the {thing} with the {most} {property}
         <which> {thing} (<is> {property} {most}|has {most} {property})
         <who> has the {most} {property}`,
  );
  const isKindless = !wording.includes('{thing');
  const description = describe(asker, column.kind, isKindless ? [] : someScope(asker), wording);
  const phrase = asker.say(wording, { ...description.slots, ...ranking.slots });
  const steps = [...(isKindless ? [step('every')] : description.steps()), ranking.step];
  const solve = (): TrueAnswer | undefined => {
    const winners = ranking.among(isKindless ? asker.survey.graph.nodes : description.members());
    if (winners.length === 0) return undefined;
    return wantsValue ? winners[0].properties.get(column.property) : namesOf(winners);
  };
  return {
    phrase,
    form: 'one',
    steps: wantsValue ? [...steps, step('values', column.property)] : steps,
    solve,
  };
}

/** The average, the total, or the distinct values of a column. */
export function summaryQuestion(asker: GraphAsker): SolvedDraft {
  const sort = asker.random.pick(['average', 'total', 'set', 'count'] as const);
  const isSum = sort === 'average' || sort === 'total';
  const { kind, property } = asker.column(({ type }) => type === (isSum ? 'number' : 'text'));
  const scope = '(of|among|for) (the |all |){things}';
  const wording = {
    average: `(<whatIs>|<tell>) the (average|mean) {property} ${scope}`,
    total: `(<whatIs>|<tell>) the (total|sum of|sum of the|combined) {property} ${scope}`,
    set: `((what are the|<list>) (different|distinct) {properties} ${scope}|<which> {properties} do (the |){things} have)`,
    count: `how many (different|distinct) {properties} (do (the |){things} have|are there ${scope})`,
  }[sort];
  const description = describe(asker, kind, someScope(asker), wording);
  const phrase = asker.say(wording, {
    ...description.slots,
    property: () => asker.spell('property', property),
    properties: () => asker.spell('property', property, 'plural'),
  });
  const solve = (): TrueAnswer | undefined => {
    const values = description.members().flatMap(({ properties }) => properties.get(property) ?? []);
    if (values.length === 0) return undefined;
    if (!isSum) return sort === 'set' ? [...new Set(values)] : new Set(values).size;
    const numbers = values.filter((value) => typeof value === 'number');
    return numbers.reduce((sum, value) => sum + value, 0) / (sort === 'average' ? numbers.length : 1);
  };
  return {
    phrase,
    form: isSum ? 'one' : sort,
    steps: [...description.steps(), step(isSum ? sort : 'values', property)],
    solve,
  };
}
