// The clauses that narrow a kind down: "with age under 30", "that work at Acme".
import type { Operation, PropertyNode, PropertyValue } from '@edgewise/graph-encoding';
import { NO_QUESTION, type GraphAsker } from './graph-asker.js';
import { typeOf, type Column } from './graph-survey.js';
import { step, type Phrase, type Slots, type Step } from './wording.js';

export interface Clause {
  steps: Step[];
  holds(node: PropertyNode): boolean;
  /** "have age under 30" */
  predicate(plural: boolean): Phrase;
  /** "with age under 30" */
  modifier(plural: boolean): Phrase;
  /** "age under 30". A negated clause has none: "do not have age 30 and city Paris" would be unclear. */
  feature?: () => Phrase;
  /** "senior", before the noun. */
  adjective?: Phrase;
}

const BOUNDS = {
  under: {
    holds: (side: number) => side < 0,
    number: '(under|under|below|less than|lower than|smaller than|fewer than|before|<) {value}',
    date: '(before|before|before|earlier than|under|<) {value}',
  },
  over: {
    holds: (side: number) => side > 0,
    number: '(over|over|above|more than|greater than|higher than|larger than|after|>) {value}',
    date: '(after|after|after|later than|over|>) {value}',
  },
  atMost: {
    holds: (side: number) => side <= 0,
    number: '((at most|no more than|up to|<=) {value}|{value} or (less|lower|fewer|under|below))',
    date: '((on or before|in or before|no later than|up to|<=) {value}|{value} or (earlier|before))',
  },
  atLeast: {
    holds: (side: number) => side >= 0,
    number: '((at least|no less than|>=) {value}|{value} or (more|higher|over|above))',
    date: '((on or after|in or after|since|no earlier than|>=) {value}|{value} or (later|after))',
  },
};

const EQUAL =
  '({property} {value}|{property} {value}|{property} {value}|a {property} of {value}|the {property} {value}|{property} (equal to|=) {value}|{value} (as |as their |as its |){property})';

/** A value that is longer than this is an answer, never part of a question. */
const LONGEST_VALUE = 80;

export type ClauseSort = 'equal' | 'negated' | 'compared';

/** A condition on one column, built around the value of one of its nodes. */
export function propertyClause(
  asker: GraphAsker,
  column: Column,
  sort: ClauseSort,
  model?: PropertyNode,
): Clause {
  const { property, type } = column;
  const draw = (node = asker.node(column.nodes)): PropertyValue => {
    const value = node.properties.get(property)!;
    if (
      typeOf(value) !== type ||
      String(value).length > LONGEST_VALUE ||
      !/[\p{L}\p{N}]/u.test(String(value))
    )
      throw NO_QUESTION;
    if (type === 'number' && String(value).includes('e')) throw NO_QUESTION;
    return value;
  };
  const value = draw(model?.properties.has(property) ? model : undefined);
  const slots = { property: () => asker.spell('property', property) };
  if (sort === 'compared') return comparison(asker, column, [value, draw()], slots);
  if (type === 'boolean' && asker.chance(0.6)) return flag(asker, property, sort === 'negated', slots);

  const isYear = type === 'date' && asker.chance(0.4);
  const text = isYear ? String(value).slice(0, 4) : String(value);
  const mention = { text: typeof value === 'boolean' && asker.chance(0.3) ? (value ? 'yes' : 'no') : text };
  const say = (wording: string): Phrase => asker.say(wording, { ...slots, value: mention });
  const isNegated = sort === 'negated';
  // A value may stand without its property only if it belongs to no other.
  const isBare =
    type === 'text' && asker.chance(0.2) && asker.survey.propertiesWith(column.kind, value) === 1;
  const matches = (other?: PropertyValue): boolean =>
    isYear ? String(other).startsWith(text) : other === value;
  const [not, feature] = [isNegated ? ' not' : '', isYear ? '(a |){property} (in |of |){value}' : EQUAL];
  const predicate = (plural: boolean): Phrase => {
    if (isBare) return say(`${plural ? 'are' : 'is'}${not} (in |from |a |){value}`);
    if (type === 'date' && asker.chance(0.3)) return say(`<is>${not} {property} (in|on) {value}`);
    if (!isNegated) return say(`${plural ? 'have' : 'has'} ${feature}`);
    if (asker.chance(0.25))
      return say(`${plural ? 'have' : 'has'} (a |){property} (other than|not equal to|!=) {value}`);
    return say(`${plural ? "(do not|don't)" : "(does not|doesn't)"} have ${feature}`);
  };
  return {
    steps: [step(isNegated ? 'drop' : 'keep', property, mention)],
    holds: (node) => matches(node.properties.get(property)) !== isNegated,
    predicate,
    modifier(plural) {
      if (isBare) return say(`${isNegated ? 'not ' : ''}(in|from) {value}`);
      if (asker.chance(0.2)) return ['that ', predicate(plural)];
      return say(
        asker.chance(0.25)
          ? `(whose|where) {property} is${not} {value}`
          : `with${isNegated ? 'out' : ''} ${feature}`,
      );
    },
    feature: isNegated ? undefined : () => say(feature),
    adjective: isBare && !isNegated ? mention : undefined,
  };
}

function flag(asker: GraphAsker, property: string, isNegated: boolean, slots: Slots): Clause {
  const say = (wording: string): Phrase => asker.say(wording, slots);
  const predicate = (plural: boolean): Phrase => {
    const [be, have, doNot] = plural ? ['are', 'have', 'do not'] : ['is', 'has', 'does not'];
    return say(
      isNegated
        ? `(${be} not|${be} not|${doNot} have|${have} no) {property}`
        : `(${be}|${be}|${have}) {property}`,
    );
  };
  return {
    steps: [step(isNegated ? 'unflagged' : 'flagged', property)],
    holds: (node) => (node.properties.get(property) === true) !== isNegated,
    predicate,
    modifier: (plural) =>
      asker.chance(0.4) ? say(`with${isNegated ? 'out' : ''} {property}`) : ['that ', predicate(plural)],
    adjective: say(isNegated ? 'non-{property}' : '{property}'),
  };
}

function comparison(
  asker: GraphAsker,
  { property, type }: Column,
  drawn: PropertyValue[],
  slots: Slots,
): Clause {
  if (type !== 'number' && type !== 'date') throw NO_QUESTION;
  const isYear = type === 'date' && asker.chance(0.5);
  const bounds = drawn.map((value) => (isYear ? String(value).slice(0, 4) : value));
  const isRange = asker.chance(0.2);
  if (isRange && bounds[0] > bounds[1]) bounds.reverse();
  const [value, upper] = bounds.map((bound) => ({ text: String(bound) }));
  const sideOf = (node: PropertyNode, bound: PropertyValue): number => {
    const own = node.properties.get(property);
    if (own === undefined || typeOf(own) !== type) return NaN;
    const compared = typeof own === 'string' ? own.slice(0, String(bound).length) : own;
    return compared === bound ? 0 : compared < bound ? -1 : 1;
  };
  const operation = asker.chance(0.3)
    ? asker.random.pick(['atMost', 'atLeast'] as const)
    : asker.random.pick(['under', 'over'] as const);
  const test = isRange
    ? '(between {value} and|between {value} and|from {value} to) {upper}'
    : BOUNDS[operation][type];
  const say = (wording: string): Phrase => asker.say(wording, { ...slots, value, upper });
  const feature = `(|a )${type === 'number' ? '{property} (||of )' : '{property} '}${test}`;
  const inverted = type === 'number' && asker.chance(0.15) ? `${test} {property}` : feature;
  const bounded = (bound: Operation, mention = value): Step => step(bound, property, mention);
  return {
    steps: isRange ? [bounded('atLeast'), bounded('atMost', upper)] : [bounded(operation)],
    holds: (node) =>
      isRange
        ? sideOf(node, bounds[0]) >= 0 && sideOf(node, bounds[1]) <= 0
        : BOUNDS[operation].holds(sideOf(node, bounds[0])),
    predicate: (plural) =>
      say(asker.chance(0.2) ? `(<is> |){property} ${test}` : `${plural ? 'have' : 'has'} ${inverted}`),
    feature: () => say(feature),
    modifier: () =>
      say(asker.chance(0.35) ? `((whose|where) {property} is|{property}) ${test}` : `with ${inverted}`),
  };
}

/** The nodes at the far end of one edge type from a named node. Its hops replace "every node of the kind". */
export function edgeClause(asker: GraphAsker, kind: string): Clause & { model: PropertyNode } {
  const [near, far] = asker.chance(0.25) ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const link = asker.link([near], (sample) => sample[far].kind === kind);
  const { type } = link.edge;
  const subject = asker.named(link[near]);
  const slots = { ...asker.edgeSlots(type), name: subject.phrase };
  let found: Set<PropertyNode> | undefined;
  const predicate = (plural: boolean): Phrase =>
    asker.say(
      near === 'to'
        ? `({verb}|{verb}|{verb}|<is> {verb}|${plural ? 'have' : 'has'} {edge}) {name}`
        : '<is> {verb} by {name}',
      slots,
    );
  return {
    model: link[far],
    steps: [...subject.steps, step(near === 'to' ? 'followBack' : 'follow', type)],
    holds: (node) =>
      (found ??= new Set(asker.survey.neighbours(link[near], near === 'to' ? 'back' : 'forward', type))).has(
        node,
      ),
    predicate,
    modifier(plural) {
      if (asker.chance(0.4))
        return asker.say(
          near === 'to' ? '(|with ){verb} {name}' : '({verb} by {name}|that {name} {verb})',
          slots,
        );
      return [asker.say('(that|who|which)', {}), ' ', predicate(plural)];
    },
  };
}
