import type { Program } from '@edgewise/graph-encoding';
import { call, counted, named, theOnly, valueCall, whetherAny, type ClevrForm } from './clevr-form.js';
import type { StationProperty } from './clevr-network.js';

/** Routes through a full-size network's tangled centre are too many to count, and are not asked about. */
const MOST_LOOPS = 12;

const path = (a: Program, b: Program): Program => call('ShortestPath', a, b, []);
const linesAt = (station: Program): Program =>
  call('Unique', call('Pluck', call('Edges', station), 'line_name'));
const stopsOf = (line: Program): Program =>
  call('Nodes', call('Filter', call('AllEdges'), 'line_id', call('Pick', line, 'id')));
const styled = (stations: Program, style: string | number | boolean): Program =>
  call('Filter', stations, 'architecture', valueCall('architecture', style));

function stationProperty(name: string, property: StationProperty, ...wordings: string[]): ClevrForm[] {
  return wordings.map((english, index) => ({
    type: `StationProperty${name}${index > 0 ? index + 1 : ''}`,
    english,
    about: 'station',
    property,
    program: ({ a }) => call('Pick', a, property),
    solve(map, { a }) {
      const answer = map.value(a, property);
      return answer === undefined ? undefined : { answer, support: [a] };
    },
  }));
}

function lineTotal(name: string, property: StationProperty, things: string): ClevrForm {
  return {
    type: `LineTotal${name}Count`,
    english: `How many ${things} does {a} pass through?`,
    about: 'line',
    property,
    program: ({ a }) => call('Count', call('Unique', call('Pluck', stopsOf(a), property))),
    solve(map, { a }) {
      const values = new Set(map.served[a].map((station) => map.value(station, property)));
      return values.has(undefined) ? undefined : { answer: values.size, support: map.served[a] };
    },
  };
}

/** With no `{value}` in `stations`, it counts those where the property is true. */
function lineFilter(name: string, property: StationProperty, stations: string): ClevrForm {
  return {
    type: `LineFilter${name}Count`,
    english: `How many ${stations} does {a} pass through?`,
    about: 'line',
    property,
    program: ({ a, value = true }) =>
      call('CountIfEqual', call('Pluck', stopsOf(a), property), valueCall(property, value)),
    solve: (map, { a, value = true }) =>
      counted(map.served[a].filter((station) => map.value(station, property) === value)),
  };
}

function stopsApart(type: string, stops: number, english: string): ClevrForm {
  return {
    type,
    english,
    about: 'closePair',
    program: ({ a, b }) => call('Equal', call('Count', path(a, b)), stops + 1),
    solve(map, { a, b }) {
      const inside = map.between(a, b);
      return whetherAny(inside?.length === stops - 1 ? [a, ...inside, b] : []);
    },
  };
}

function existence(type: string, exists: boolean): ClevrForm {
  return {
    type,
    english: 'Is there a station called {value}?',
    about: exists ? 'knownName' : 'unknownName',
    program: () => call('Const', exists),
    solve(map, { value }) {
      const wanted = String(value).toLowerCase();
      const support = map.stations.filter((station) => {
        const { name, aliases = [] } = map.nodes[station];
        return [name, ...aliases].some((label) => label.toLowerCase() === wanted);
      });
      return support.length > 0 === exists ? { answer: exists, support, balance: 0 } : undefined;
    },
  };
}

/** In the order of the data set's type ids, and in its own English. */
export const CLEVR_FORMS: ClevrForm[] = [
  ...stationProperty(
    'Cleanliness',
    'cleanliness',
    'How clean is {a}?',
    'What is the cleanliness level of {a} station?',
  ),
  ...stationProperty('Size', 'size', 'How big is {a}?', 'What size is {a}?'),
  ...stationProperty('Music', 'music', 'What music plays at {a}?', 'At {a} what sort of music plays?'),
  ...stationProperty(
    'Architecture',
    'architecture',
    'What architectural style is {a}?',
    "Describe {a} station's architectural style.",
  ),
  ...stationProperty(
    'DisabledAccess',
    'disabled_access',
    'Does {a} have disabled access?',
    'Is there disabled access at {a}?',
  ),
  ...stationProperty(
    'HasRail',
    'has_rail',
    'Does {a} have rail connections?',
    'Can you get rail connections at {a}?',
  ),
  lineTotal('Architecture', 'architecture', 'architectural styles'),
  lineTotal('Music', 'music', 'music styles'),
  lineTotal('Size', 'size', 'sizes of station'),
  lineFilter('Music', 'music', 'stations playing {value}'),
  lineFilter('Cleanliness', 'cleanliness', '{value} stations'),
  lineFilter('Size', 'size', '{value} stations'),
  lineFilter('DisabledAccess', 'disabled_access', 'stations with disabled access'),
  lineFilter('HasRail', 'has_rail', 'stations with rail connections'),
  {
    type: 'StationShortestCount',
    english: 'How many stations are between {a} and {b}?',
    about: 'pair',
    program: ({ a, b }) => call('Subtract', call('Count', path(a, b)), 2),
    solve(map, { a, b }) {
      const inside = map.between(a, b);
      return inside && counted(inside);
    },
  },
  {
    type: 'StationShortestAvoidingCount',
    english: 'How many stations are on the shortest path between {a} and {b} avoiding {value} stations?',
    about: 'pair',
    property: 'cleanliness',
    program({ a, b, value }) {
      const open = call('Without', call('AllNodes'), 'cleanliness', valueCall('cleanliness', value));
      return call('Subtract', call('Count', call('ShortestPathOnlyUsing', a, b, open, [])), 2);
    },
    solve(map, { a, b, value }) {
      const inside = map.between(a, b, (station) => map.value(station, 'cleanliness') === value);
      return inside && counted(inside);
    },
  },
  {
    type: 'StationTwoHops',
    english: 'How many other stations are two stops or closer to {a}?',
    about: 'station',
    program: ({ a }) => call('Count', call('WithinHops', a, 2)),
    solve({ neighbours }, { a }) {
      const near = new Set(neighbours[a].flatMap((next) => [next, ...neighbours[next]]));
      near.delete(a);
      return counted([...near]);
    },
  },
  {
    type: 'NearestStationArchitecture',
    english: "What's the nearest station to {a} with {value} architecture?",
    about: 'station',
    property: 'architecture',
    program({ a, value }) {
      const reachable = call('FilterHasPathTo', styled(call('AllNodes'), value), a);
      const distance = call('Lambda', call('Count', path(a, call('LambdaArg', 'y'))));
      return call('Pick', call('MinBy', reachable, distance), 'name');
    },
    solve(map, { a, value }) {
      const distances = map.distances(a);
      const fitting = map.stations.filter(
        (at) => distances[at] >= 0 && map.value(at, 'architecture') === value,
      );
      const least = fitting.reduce((best, at) => Math.min(best, distances[at]), Infinity);
      return theOnly(
        map,
        fitting.filter((at) => distances[at] === least),
        least,
      );
    },
  },
  {
    type: 'DistinctRoutes',
    english: 'How many distinct routes are there between {a} and {b}?',
    about: 'closePair',
    program: ({ a, b }) => call('Count', call('Paths', a, b)),
    solve(map, { a, b }) {
      const routes = map.routes(a, b, MOST_LOOPS);
      return routes && { answer: routes.count, support: routes.inside };
    },
  },
  {
    type: 'HasCycle',
    english: 'Is {a} part of a cycle?',
    about: 'station',
    program: ({ a }) => call('HasCycle', a),
    solve: (map, { a }) => whetherAny(map.cycleThrough(a)),
  },
  stopsApart('StationAdjacent', 1, 'Are {a} and {b} adjacent?'),
  {
    type: 'StationPairAdjacent',
    english: 'Which station is adjacent to {a} and {b}?',
    about: 'closePair',
    program({ a, b }) {
      const shared = call('Intersection', call('Neighbors', a), call('Neighbors', b));
      return call('UnpackUnitList', call('Pluck', call('Sample', shared, 1), 'name'));
    },
    solve: (map, { a, b }) =>
      theOnly(
        map,
        map.neighbours[a].filter((at) => map.neighbours[b].includes(at)),
      ),
  },
  {
    type: 'StationArchitectureAdjacent',
    english: 'Which {value} station is adjacent to {a}?',
    about: 'station',
    property: 'architecture',
    program: ({ a, value }) =>
      call('UnpackUnitList', call('Pluck', styled(call('Neighbors', a), value), 'name')),
    solve: (map, { a, value }) =>
      theOnly(
        map,
        map.neighbours[a].filter((at) => map.value(at, 'architecture') === value),
      ),
  },
  stopsApart('StationOneApart', 2, 'Are {a} and {b} connected by the same station?'),
  existence('StationExistence1', true),
  existence('StationExistence2', false),
  {
    type: 'StationLine',
    english: 'Which lines is {a} on?',
    about: 'station',
    program: ({ a }) => linesAt(a),
    solve: (map, { a }) => named(map, map.served[a], map.served[a].length),
  },
  {
    type: 'StationLineCount',
    english: 'How many lines is {a} on?',
    about: 'station',
    program: ({ a }) => call('Count', linesAt(a)),
    solve: (map, { a }) => counted(map.served[a]),
  },
  {
    type: 'StationSameLine',
    english: 'Are {a} and {b} on the same line?',
    about: 'pair',
    program: ({ a, b }) => call('HasIntersection', linesAt(a), linesAt(b)),
    solve: ({ served }, { a, b }) => whetherAny(served[a].filter((line) => served[b].includes(line))),
  },
  {
    type: 'LineStations',
    english: 'Which stations does {a} pass through?',
    about: 'line',
    program: ({ a }) => call('Pluck', call('Unique', stopsOf(a)), 'name'),
    solve: (map, { a }) => named(map, map.served[a]),
  },
  {
    type: 'LineMostArchitecture',
    english: 'Which line has the most {value} stations?',
    about: 'network',
    property: 'architecture',
    // The original has `Edges` here, which counts a station twice unless the line ends there.
    program: ({ value }) =>
      call('Mode', call('Pluck', call('Lines', styled(call('AllNodes'), value)), 'name')),
    solve(map, { value }) {
      const counts = map.lines.map(
        (line) => map.served[line].filter((at) => map.value(at, 'architecture') === value).length,
      );
      const most = counts.reduce((best, count) => Math.max(best, count), 1);
      return theOnly(
        map,
        map.lines.filter((_, index) => counts[index] === most),
      );
    },
  },
];
