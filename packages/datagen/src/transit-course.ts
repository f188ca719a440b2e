import { Random } from '@edgewise/core';
import {
  TRANSIT,
  type Course,
  type Lesson,
  type PropertyGraph,
  type ReaderExample,
  type Term,
} from '@edgewise/graph-encoding';
import { CLEVR_TYPES, selectClevrTypes } from './clevr-asker.js';
import { clevrNetwork, STATION_PROPERTIES, type StationProperty } from './clevr-network.js';
import { nonsenseLessons } from './nonsense.js';
import type { StationFilter } from './transit-filters.js';
import {
  clevrFormOf,
  naturalDraft,
  officialDraft,
  queryOf,
  type Place,
  type TransitQuery,
} from './transit-questions.js';
import type { TransitFamily, WordingSplit } from './transit-wordings.js';
import { lessonOf, politely } from './wording.js';

export interface TransitCourseOptions {
  /** How many answerable lessons to write. Default: 60,000. */
  count?: number;
  seed?: number;
  /** Type names or prefixes. Default: all 37, with composed and related questions too. */
  types?: string[];
  /** Questions to reword, with their graphs. Default: new ones, on small graphs. */
  examples?: ReaderExample[];
  /** Default: all but the test wordings. */
  wordings?: WordingSplit[];
}

const PROPERTIES = Object.keys(STATION_PROPERTIES) as StationProperty[];
const WORD_PROPERTIES = PROPERTIES.filter((property) => typeof STATION_PROPERTIES[property][0] === 'string');

/** Other spellings of the data set's values. */
const SPELLINGS: Record<string, string[]> = {
  derilict: ['derelict'],
  'rock n roll': ['rock and roll', 'rock'],
  rnb: ['r&b'],
  'medium-sized': ['medium'],
};

/** Words that change a question's meaning wherever they stand. */
const STRAYS = ['not', 'not', 'not', 'no', 'without', 'most', 'nearest', 'more than', 'or', 'avoiding'];

/** The data set's questions are this share of the lessons, and this share of those keep its own English. */
const [DATA_SET_SHARE, OFFICIAL_SHARE, NONSENSE_SHARE] = [0.5, 0.15, 0.1];

/** Lessons use only a graph's names, so more graphs than this would add memory and nothing else. */
const MOST_EXAMPLES = 2000;

/** The lessons that teach the reader's default preset to answer questions about transit networks. */
export function transitCourse(options: TransitCourseOptions = {}): Course {
  const { count = 60_000, seed = 1, wordings = ['train', 'validation'] } = options;
  const random = new Random('transit course', seed);
  const types = options.types?.length ? selectClevrTypes(options.types) : undefined;
  const examples =
    options.examples &&
    random.sample(
      options.examples.filter(({ type }) => (types ?? CLEVR_TYPES).includes(type)),
      MOST_EXAMPLES,
    );
  const graphs = Array.from({ length: examples ? 0 : 60 }, (_, index) =>
    clevrNetwork(random, { names: index % 2 === 0 ? 'words' : 'numbers' }),
  );

  const lessons: Lesson[] = [];
  while (lessons.length < count && examples?.length !== 0) {
    const example = examples && random.pick(examples);
    const graph = example?.graph ?? random.pick(graphs);
    const isDataSet = example || types || random.chance(DATA_SET_SHARE);
    const type = example?.type ?? (types ? random.pick(types) : drawType(random));
    const query = example
      ? exampleQuery(example)
      : isDataSet
        ? typeQuery(type, graph, random)
        : composedQuery(graph, random);
    const isOfficial = isDataSet && random.chance(OFFICIAL_SHARE);
    const draft = isOfficial ? officialDraft(type, query, random) : naturalDraft(query, wordings, random);
    if (!draft) continue;
    lessons.push(lessonOf(graph, isOfficial ? draft : politely(draft, random)));
  }
  const nonsense = nonsenseLessons(
    lessons.filter(({ form }) => form !== 'refusal'),
    Math.ceil(lessons.length * NONSENSE_SHARE),
    STRAYS,
    random,
  );
  return { terms: transitTerms(), lessons: [...lessons, ...nonsense] };
}

function transitTerms(): Term[] {
  const properties = PROPERTIES.map((name): Term => {
    if (!WORD_PROPERTIES.includes(name)) return { role: 'property', name, type: 'boolean' };
    const values = (STATION_PROPERTIES[name] as string[]).flatMap((value) =>
      [value, ...(SPELLINGS[value] ?? [])].map((phrase): [string, string] => [phrase, value]),
    );
    return { role: 'property', name, type: 'text', values };
  });
  return [
    ...[TRANSIT.station, TRANSIT.line].map((name): Term => ({ role: 'kind', name })),
    ...[TRANSIT.adjacent, TRANSIT.on].map((name): Term => ({ role: 'edge', name })),
    ...properties,
  ];
}

/** Twenty of the types are near copies of each other, so the other seventeen are drawn more often. */
function drawType(random: Random): string {
  const type = random.pick(CLEVR_TYPES);
  return /^(?:StationProperty|LineTotal|LineFilter)/.test(type) && random.chance(0.6)
    ? drawType(random)
    : type;
}

export function exampleQuery({ graph, type, arguments: { nodes, values } }: ReaderExample): TransitQuery {
  const names = nodes.map((id) => graph.nodes.find((node) => node.id === id)!.name);
  return queryOf(type, names, values.length > 0 ? String(values[0]) : undefined);
}

function namesOf(graph: PropertyGraph, kind: string, random: Random): string[] {
  const nodes = graph.nodes.filter((node) => node.kind === kind);
  return random.sample(nodes, 2).map(({ name }) => name);
}

function typeQuery(type: string, graph: PropertyGraph, random: Random): TransitQuery {
  const { about, property, english } = clevrFormOf(type);
  const isLine = about === 'line' || (about === 'unknownName' && random.chance(0.3));
  const names = namesOf(graph, isLine ? TRANSIT.line : TRANSIT.station, random);
  if (about === 'unknownName' && random.chance(0.3)) names[0] = String(random.below(100));
  const value = property ? String(random.pick<unknown>(STATION_PROPERTIES[property])) : names[0];
  return queryOf(type, names, english.includes('{value}') ? value : undefined);
}

/** Each family beyond the data set's, its weight, and the fewest and most filters that it takes. */
const COMPOSED: [TransitFamily, number, number, number][] = [
  ['property', 7, 1, 1],
  ['flag', 3, 1, 1],
  ['list', 14, 0, 2],
  ['count', 14, 0, 2],
  ['any', 3, 1, 2],
  ['one', 2, 1, 2],
  ['check', 3, 1, 1],
  ['nearest', 2, 1, 2],
  ['most', 2, 0, 1],
  ['allList', 2, 0, 2],
  ['allCount', 2, 0, 2],
  ['allLines', 1, 0, 0],
  ['variety', 1, 0, 0],
  ['varieties', 1, 0, 0],
  ['between', 1, 1, 1],
  ['route', 2, 0, 1],
  ['inside', 1, 0, 0],
  ['distance', 2, 0, 0],
  ['commonLines', 1, 0, 0],
  ['onLine', 2, 0, 0],
];
const COMPOSED_DRAWS = COMPOSED.flatMap((entry) => Array.from({ length: entry[1] }, () => entry));
const PLACES: Place[] = [
  'line',
  'line',
  'line',
  'line',
  'line',
  'next',
  'next',
  'next',
  'within',
  'apart',
  'unclear',
  'offLine',
];

function composedQuery(graph: PropertyGraph, random: Random): TransitQuery {
  const [family, , fewest, most] = random.pick(COMPOSED_DRAWS);
  const [a, b] = namesOf(graph, TRANSIT.station, random);
  const isPath = family === 'between' || family === 'route';
  const filters = random
    .sample(isPath ? WORD_PROPERTIES : PROPERTIES, random.between(fewest, most))
    .map((property): StationFilter => ({
      property,
      value: WORD_PROPERTIES.includes(property)
        ? random.pick<string | boolean>(STATION_PROPERTIES[property])
        : true,
      negated: !isPath && random.chance(0.2),
    }));
  const isRead = family === 'property' || family === 'flag';
  return {
    family,
    a,
    b,
    line: namesOf(graph, TRANSIT.line, random)[0],
    filters,
    property: random.pick(
      PROPERTIES.filter((property) => WORD_PROPERTIES.includes(property) !== (family === 'flag')),
    ),
    place: ['list', 'count', 'any', 'one'].includes(family) ? random.pick(PLACES) : undefined,
    stops: random.between(2, 5),
    relative: isRead ? (random.chance(0.75) ? 'next' : 'nearest') : undefined,
  };
}
