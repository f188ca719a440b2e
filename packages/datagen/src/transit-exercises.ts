// Questions for measuring a reader. Their answers come from the generator's own map, never from a model's hops.
import type { Random } from '@edgewise/core';
import type { Course, GraphAnswer, PropertyGraph, ReaderExample } from '@edgewise/graph-encoding';
import { STATION_PROPERTIES, type StationProperty } from './clevr-network.js';
import { shapeOf } from './nonsense.js';
import { exampleQuery } from './transit-course.js';
import type { StationFilter } from './transit-filters.js';
import { TransitMap } from './transit-map.js';
import { naturalDraft, type TransitQuery } from './transit-questions.js';
import type { WordingSplit } from './transit-wordings.js';
import { lessonOf, sentenceOf } from './wording.js';

const TAUGHT: WordingSplit[] = ['train', 'validation'];

/** The same question in a natural wording from these splits. */
export function reworded(
  example: ReaderExample,
  random: Random,
  splits: WordingSplit[] = TAUGHT,
): ReaderExample {
  return { ...example, english: sentenceOf(naturalDraft(exampleQuery(example), splits, random)!.phrase) };
}

/** The questions in test wordings, less any that happens to read word for word like one of the course's lessons. */
export function inUnseenWordings(
  examples: ReaderExample[],
  { lessons }: Course,
  random: Random,
): ReaderExample[] {
  const taught = new Set(lessons.filter(({ form }) => form !== 'refusal').map(shapeOf));
  return examples.flatMap((example) => {
    const draft = naturalDraft(exampleQuery(example), ['test'], random)!;
    return taught.has(shapeOf(lessonOf(example.graph, draft)))
      ? []
      : { ...example, english: sentenceOf(draft.phrase) };
  });
}

export const COMPOSED_TYPES = [
  'RelativeProperty',
  'TwoPropertyList',
  'TwoPropertyCount',
  'NegatedProperty',
] as const;

/** `count` composed questions about a network that has the data set's properties, of each type in turn. */
export function composedQuestions(
  graph: PropertyGraph,
  count: number,
  random: Random,
  splits: WordingSplit[] = TAUGHT,
): ReaderExample[] {
  const map = new TransitMap(graph);
  const nameOf = (node: number): string => map.nodes[node].name;
  const passes = (station: number, filters: StationFilter[]): boolean =>
    filters.every(
      ({ property, value, negated = false }) => (map.value(station, property) === value) !== negated,
    );
  const examples: ReaderExample[] = [];
  for (let tries = 0; examples.length < count && tries < 100 * count; tries++) {
    const type = COMPOSED_TYPES[examples.length % COMPOSED_TYPES.length];
    const line = random.pick(map.lines);
    const model = random.pick(map.served[line]);
    const [first, second] = random.sample(Object.keys(STATION_PROPERTIES) as StationProperty[], 2);
    const like = (property: StationProperty): StationFilter => {
      const value = map.value(model, property) as string | boolean;
      return value === false ? { property, value: true, negated: true } : { property, value };
    };

    let [query, answer, about, support]: [TransitQuery?, GraphAnswer?, number?, number[]?] = [];
    if (type === 'RelativeProperty') {
      about = random.pick(map.neighbours[model]);
      answer = map.value(model, second)!;
      const [family, filters] = [typeof answer === 'boolean' ? 'flag' : 'property', [like(first)]] as const;
      query = { family, a: nameOf(about), property: second, filters: [...filters], relative: 'next' };
      support = map.neighbours[about].filter((station) => passes(station, query!.filters));
      if (support.length !== 1) continue;
    } else {
      const filters = [like(first), like(second)];
      if (type === 'NegatedProperty') random.pick(filters).negated = true;
      about = line;
      support = map.served[line].filter((station) => passes(station, filters));
      answer = type === 'TwoPropertyCount' ? support.length : support.map(nameOf);
      query = {
        family: type === 'TwoPropertyCount' ? 'count' : 'list',
        line: nameOf(line),
        filters,
        place: 'line',
      };
    }
    examples.push({
      graph,
      type,
      english: sentenceOf(naturalDraft(query, splits, random)!.phrase),
      answer,
      arguments: { nodes: [map.nodes[about].id], values: query.filters.map(({ value }) => value) },
      support: support.map((station) => map.nodes[station].id),
    });
  }
  return examples;
}
