import type { Random } from '@edgewise/core';
import { TRANSIT, type AnswerForm } from '@edgewise/graph-encoding';
import { CLEVR_FORMS } from './clevr-forms.js';
import type { StationProperty } from './clevr-network.js';
import { FILTER_WORDINGS, filterStep, FilterWriter, type StationFilter } from './transit-filters.js';
import { TRANSIT_WORDINGS, wordingsIn, type TransitFamily, type WordingSplit } from './transit-wordings.js';
import { say, step, type Draft, type Mention, type Phrase, type Slots, type Step } from './wording.js';

/** Where a question looks for stations. An `unclear` place is close in wording to another, and is to be refused. */
export type Place = 'line' | 'offLine' | 'next' | 'within' | 'apart' | 'unclear';

/** What a transit question means, apart from its wording. */
export interface TransitQuery {
  family: TransitFamily;
  /** Names. Each family uses those that its wordings have. */
  a?: string;
  b?: string;
  line?: string;
  property?: StationProperty;
  filters: StationFilter[];
  place?: Place;
  /** For `within`. Default: 2. */
  stops?: number;
  /** Makes the subject a station that passes the filters and is next to, or nearest to, `a`. */
  relative?: 'next' | 'nearest';
}

const { station, line, adjacent, on } = TRANSIT;

const TYPE_FAMILIES: [RegExp, TransitFamily, Place?][] = [
  [/^StationProperty(?:HasRail|Disabled)/, 'flag'],
  [/^StationProperty/, 'property'],
  [/^LineTotal/, 'variety'],
  [/^LineFilter/, 'count', 'line'],
  [/^StationShortest/, 'between'],
  [/^StationTwoHops$/, 'count', 'within'],
  [/^Nearest/, 'nearest'],
  [/^DistinctRoutes$/, 'routes'],
  [/^HasCycle$/, 'cycle'],
  [/^StationAdjacent$/, 'adjacent'],
  [/^StationPairAdjacent$/, 'shared'],
  [/^StationArchitectureAdjacent$/, 'one', 'next'],
  [/^StationOneApart$/, 'twoApart'],
  [/^StationExistence/, 'exists'],
  [/^StationLine$/, 'lines'],
  [/^StationLineCount$/, 'lineTotal'],
  [/^StationSameLine$/, 'sameLine'],
  [/^LineStations$/, 'list', 'line'],
  [/^LineMost/, 'most'],
];

const PROPERTY_NOUNS: Partial<Record<StationProperty, { one: string; many: string }>> = {
  cleanliness: { one: '(cleanliness|cleanliness level)', many: '(cleanliness levels|levels of cleanliness)' },
  size: { one: 'size', many: '(sizes|sizes of station|station sizes)' },
  music: {
    one: '(music|music|music style|music genre)',
    many: '(music (styles|genres)|(kinds|types|styles|sorts|genres) of music)',
  },
  architecture: {
    one: '(architecture|architectural style|architecture style)',
    many: '((architectural|architecture) styles|architectures|(kinds|types|styles|sorts) of architecture)',
  },
};

const PLACE_WORDINGS: Record<Place, string> = {
  line: '(on|on|on|along|served by) {line}',
  offLine: 'not (on|served by) {line}',
  next: '<next> {a}',
  apart: '(exactly ||){number} stops (away |)from {a}',
  unclear:
    '((more|fewer|less) than {number} stops|{number} or more stops|{number} stops or more|not within {number} stops) (from|of) {a}',
  within: '(within {number} stops (of|from)|{number} stops or closer to) {a}',
};

const RELATIVE_WORDINGS = {
  next: 'the {station} (that is |||)<next> {a}',
  nearest: '(the (nearest|closest) {station} to|the {station} (nearest|closest) to) {a}',
};

/** The families whose wordings also fit a question about a place. */
const PLACE_FAMILIES: Record<string, TransitFamily> = {
  'list line': 'lineList',
  'count line': 'lineCount',
  'list next': 'neighbourList',
  'count next': 'neighbourCount',
  'count within': 'within',
};

const NUMBERS = ['zero', 'one', 'two', 'three', 'four', 'five'];

export function clevrFormOf(type: string): (typeof CLEVR_FORMS)[number] {
  return CLEVR_FORMS.find((form) => form.type === type)!;
}

/** The meaning of one of the data set's questions, from the names and the value in its blanks. */
export function queryOf(type: string, [a, b]: string[], value?: string): TransitQuery {
  const [, family, place] = TYPE_FAMILIES.find(([pattern]) => pattern.test(type))!;
  const { property } = clevrFormOf(type);
  if (family === 'exists') return { family, a: value, filters: [] };
  const isRead = family === 'property' || family === 'flag' || family === 'variety';
  const filters = property && !isRead ? [{ property, value: value ?? true }] : [];
  return { family, a, b, line: a, property, filters, place };
}

/** In the data set's own English. */
export function officialDraft(type: string, query: TransitQuery, random: Random): Draft {
  const mentions = mentionsOf(query, NUMBERS[2]);
  const value = query.family === 'exists' ? mentions.a : { text: String(query.filters[0]?.value) };
  const { english, about } = clevrFormOf(type);
  const slots = { ...mentions, a: about === 'line' ? mentions.line : mentions.a, value };
  const phrase = say(english.replace(' two stops', ' {number} stops'), slots, random);
  const filters = query.filters.map((filter) => filterStep(filter, value));
  return { phrase, ...meaningOf(query, mentions, filters) };
}

/** In a natural wording from these splits, if they have one that fits. */
export function naturalDraft(query: TransitQuery, splits: WordingSplit[], random: Random): Draft | undefined {
  const wording = pickWording(query, splits, random);
  if (wording === undefined) return undefined;
  const { property, stops = 2, relative, place, filters } = query;
  const mentions = mentionsOf(query, random.chance(0.5) ? NUMBERS[stops] : String(stops));
  const writer = new FilterWriter(filters, wording, random);
  const words =
    (text: string, slots: Slots = {}) =>
    (): Phrase =>
      say(text, slots, random);
  const named = (name: Mention): (() => Phrase) =>
    words(random.chance(0.1) ? '({name} station|{name} station|station {name})' : '{name}', { name });
  const lineWording = / line$/i.test(mentions.line.text)
    ? '(the |){name}'
    : '({name}|the {name}|the {name} line|line {name})';
  const slots: Slots = {
    ...writer.slots(() => subject()),
    a: named(mentions.a),
    b: named(mentions.b),
    name: mentions.a,
    number: mentions.number,
    line: words(lineWording, { name: mentions.line }),
    property: words(PROPERTY_NOUNS[property!]?.one ?? ''),
    styles: words(PROPERTY_NOUNS[property!]?.many ?? ''),
    feature: words(FILTER_WORDINGS[property!]?.feature ?? ''),
  };
  const subject = relative ? words(RELATIVE_WORDINGS[relative], slots) : named(mentions.a);
  const whole = {
    ...slots,
    a: subject,
    where: words(PLACE_WORDINGS[place!] ?? '', slots),
    avoided: slots.stations,
  };
  const phrase = say(wording, whole, random);
  return { phrase, ...meaningOf(query, mentions, writer.steps) };
}

function pickWording(query: TransitQuery, splits: WordingSplit[], random: Random): string | undefined {
  const { family, property, place, filters } = query;
  const isPath = family === 'between' || family === 'route';
  const own = family === 'property' ? (property as TransitFamily) : PLACE_FAMILIES[`${family} ${place}`];
  const fits = (wording: string): boolean => {
    if (FilterWriter.needsFilter(wording))
      return wording.includes('{station') ? filters.length > 0 : filters.length === 1;
    return filters.length === 0 || isPath || query.relative !== undefined || wording.includes('{station');
  };
  const wordings = [family, ...(own ? [own] : [])]
    .flatMap((name) => wordingsIn(TRANSIT_WORDINGS[name], splits))
    .filter(fits);
  if (wordings.length === 0) return undefined;
  const wording = random.pick(wordings);
  if (!isPath || filters.length === 0) return wording;
  const clause = random.pick(wordingsIn(TRANSIT_WORDINGS.avoiding, splits));
  return random.chance(0.8) || clause.startsWith('(that') ? `${wording} ${clause}` : `${clause}, ${wording}`;
}

type Mentions = Record<'a' | 'b' | 'line' | 'number', Mention>;

function mentionsOf({ a = '', b = '', line: lineName = '' }: TransitQuery, number: string): Mentions {
  return { a: { text: a }, b: { text: b }, line: { text: lineName }, number: { text: number } };
}

function meaningOf(
  query: TransitQuery,
  mentions: Mentions,
  filters: Step[],
): { form: AnswerForm; steps: Step[] } {
  const [a, b] = [mentions.a, mentions.b].map((mention) => step('seed', station, mention));
  const [next, linesOf, both] = [step('follow', adjacent), step('follow', on), step('intersect')];
  const everywhere = [step('every', station), ...filters];
  const onLine = [step('seed', line, mentions.line), step('followBack', on)];
  const places = {
    line: onLine,
    offLine: [step('every', station), ...onLine, step('without')],
    next: [a, next],
    apart: [a, step('apart', adjacent, mentions.number)],
    unclear: [],
    within: [a, step('within', adjacent, mentions.number)],
  };
  const placed = [...places[query.place ?? 'line'], ...filters];
  const nearest = [a, ...everywhere, step('nearest', adjacent)];
  const subject = query.relative === 'nearest' ? nearest : query.relative ? [a, next, ...filters] : [a];
  const avoided = filters.map((filter): Step => ({ ...filter, operation: 'avoid' }));
  const path = [a, b, ...avoided, step('pathBetween', adjacent)];
  const values = [...onLine, step('values', query.property)];
  const read = [...subject, step('read', query.property)];
  const isFlag = filters[0]?.operation === 'flagged';
  const meanings: Partial<Record<TransitFamily, [AnswerForm, Step[]]>> = {
    property: ['one', read],
    flag: ['one', read],
    check: isFlag ? ['one', [a, step('read', filters[0].term)]] : ['any', [a, ...filters]],
    variety: ['count', values],
    varieties: ['set', values],
    list: ['set', placed],
    count: ['count', placed],
    any: ['any', placed],
    one: ['one', placed],
    between: ['count', [...path, step('inner')]],
    distance: ['one', [...path, step('steps')]],
    inside: ['set', [...path, step('inner')]],
    route: ['set', path],
    nearest: ['one', nearest],
    routes: ['one', [a, b, step('routes', adjacent)]],
    cycle: ['any', [a, step('cycle', adjacent)]],
    adjacent: ['any', [a, next, b, both]],
    shared: ['one', [a, next, b, next, both]],
    twoApart: ['any', [a, step('twoApart', adjacent), b, both]],
    exists: ['any', [step('lookUp', station, mentions.a)]],
    lines: ['set', [a, linesOf]],
    lineTotal: ['count', [a, linesOf]],
    sameLine: ['any', [a, linesOf, b, linesOf, both]],
    commonLines: ['set', [a, linesOf, b, linesOf, both]],
    onLine: ['any', [a, linesOf, onLine[0], both]],
    most: ['one', [...everywhere, step('commonest', on)]],
    allList: ['set', everywhere],
    allCount: ['count', everywhere],
    allLines: ['count', [step('every', line)]],
  };
  const [form, steps] = meanings[query.family]!;
  return query.place === 'unclear' ? { form: 'refusal', steps: [] } : { form, steps };
}
