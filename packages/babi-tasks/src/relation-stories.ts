// Tasks 4 and 15 to 19.
import type { Random } from '@edgewise/core';
import type { Step } from '@edgewise/graph-encoding';
import { asking, capitalised, HOUSE, interleaved, pickOther, statements } from './telling.js';
import { SPECIES } from './wording.js';

/** Clockwise, so that a direction's opposite is two further on. */
const DIRECTIONS = [
  { x: 0, y: 1, compass: 'north of', page: 'above' },
  { x: 1, y: 0, compass: 'east of', page: 'to the right of' },
  { x: 0, y: -1, compass: 'south of', page: 'below' },
  { x: -1, y: 0, compass: 'west of', page: 'to the left of' },
];

type Direction = (typeof DIRECTIONS)[number];

function opposite(direction: Direction): Direction {
  return DIRECTIONS[(DIRECTIONS.indexOf(direction) + 2) % 4];
}

/** `to` lies one step from `from`. */
interface Link {
  from: string;
  to: string;
  direction: Direction;
}

function reversed({ from, to, direction }: Link): Link {
  return { from: to, to: from, direction: opposite(direction) };
}

function eitherWay(random: Random, link: Link): Link {
  return random.chance(0.5) ? link : reversed(link);
}

function tellLinks(random: Random, links: Link[], wording: 'compass' | 'page'): Step[] {
  const told = random.shuffled(links).map((link) => eitherWay(random, link));
  return statements(told.map(({ from, to, direction }) => `The ${to} is ${direction[wording]} the ${from}.`));
}

/** Two steps through three places, the second never back to the first. */
function walk(random: Random, [start, middle, end]: string[], straight = false): [Link, Link] {
  const first = random.pick(DIRECTIONS);
  const second = straight ? first : pickOther(random, DIRECTIONS, opposite(first));
  return [
    { from: start, to: middle, direction: first },
    { from: middle, to: end, direction: second },
  ];
}

export function twoArguments(random: Random): Step[] {
  const links = walk(random, random.sample(HOUSE.rooms, 3), true);
  const { from, to, direction } = eitherWay(random, random.pick(links));
  const question = random.chance(0.5)
    ? asking(`What is ${direction.compass} the ${from}?`, to)
    : asking(`What is the ${to} ${direction.compass}?`, from);
  return [...tellLinks(random, links, 'compass'), question];
}

const SHAPES = ['triangle', 'pink rectangle', 'blue square', 'red sphere', 'yellow square', 'red square'];

export function positions(random: Random): Step[] {
  const [first, second] = walk(random, random.sample(SHAPES, 3));
  const questions = Array.from({ length: 8 }, () => {
    const [subject, other, sign] = random.chance(0.5)
      ? [second.to, first.from, 1]
      : [first.from, second.to, -1];
    const holds = (asked: Direction): boolean =>
      sign *
        (asked.x * (first.direction.x + second.direction.x) +
          asked.y * (first.direction.y + second.direction.y)) >
      0;
    const answer = random.chance(0.5);
    const direction = random.pick(DIRECTIONS.filter((each) => holds(each) === answer));
    return asking(`Is the ${subject} ${direction.page} the ${other}?`, answer);
  });
  return [...tellLinks(random, [first, second], 'page'), ...questions];
}

export function paths(random: Random): Step[] {
  const rooms = random.shuffled(HOUSE.rooms);
  const route = walk(random, rooms);
  const places = new Map([[rooms[0], { x: 0, y: 0 }]]);
  const links: Link[] = [];
  const build = (link: Link): void => {
    const { x, y } = places.get(link.from)!;
    const place = { x: x + link.direction.x, y: y + link.direction.y };
    if ([...places.values()].some((other) => other.x === place.x && other.y === place.y)) return;
    places.set(link.to, place);
    links.push(link);
  };
  route.forEach(build);
  while (places.size < rooms.length) {
    build({
      from: random.pick([...places.keys()]),
      to: rooms[places.size],
      direction: random.pick(DIRECTIONS),
    });
  }
  const answer = route.map(({ direction }) => direction.compass[0]);
  return [
    ...tellLinks(random, links, 'compass'),
    asking(`How do you go from the ${rooms[0]} to the ${rooms[2]}?`, answer),
  ];
}

export function deduction(random: Random): Step[] {
  const fears = SPECIES.map((species) => ({ species, feared: pickOther(random, SPECIES, species) }));
  const animals = ['Gertrude', 'Winona', 'Emily', 'Jessica'].map((name) => ({ name, ...random.pick(fears) }));
  // As in the official files, a species' fear is told before any of its animals.
  const facts = interleaved(
    random,
    fears.map(({ species, feared }) => [
      `${capitalised(species.many)} are afraid of ${feared.many}.`,
      ...random
        .shuffled(animals)
        .filter((animal) => animal.species === species)
        .map(({ name }) => `${name} is a ${species.one}.`),
    ]),
  );
  const questions = animals.map(() => {
    const { name, feared } = random.pick(animals);
    return asking(`What is ${name.toLowerCase()} afraid of?`, feared.one);
  });
  return [...statements(facts), ...questions];
}

const KINDS = ['frog', 'lion', 'swan', 'rhino'];
const COLOURS = ['green', 'white', 'gray', 'yellow'];

/** Two pairs and a single animal, each group of one species and colour. One of the first pair has its colour left out. */
export function induction(random: Random): Step[] {
  const [first, second, single] = random.sample(KINDS, 3);
  // Now and then the pairs are of one species, and their colours conflict.
  const groups = [first, random.chance(0.1) ? first : second, single].map((kind) => ({
    kind,
    colour: random.pick(COLOURS),
  }));
  const animals = random
    .shuffled(['Lily', 'Bernhard', 'Brian', 'Julius', 'Greg'])
    .map((name, index) => ({ name, ...groups[Math.floor(index / 2)] }));
  const [asked] = animals;
  const facts = interleaved(
    random,
    animals.map((animal) => [
      { animal, text: `${animal.name} is a ${animal.kind}.`, isSpecies: true },
      ...(animal === asked
        ? []
        : [{ animal, text: `${animal.name} is ${animal.colour}.`, isSpecies: false }]),
    ]),
  );
  const witness = facts.findLast(
    ({ animal, isSpecies }) => isSpecies && animal !== asked && animal.kind === asked.kind,
  )!;
  return [
    ...statements(facts.map(({ text }) => text)),
    asking(`What color is ${asked.name}?`, witness.animal.colour),
  ];
}

export function sizes(random: Random): Step[] {
  const things = [
    'chocolate',
    'box of chocolates',
    ...random.shuffled(['box', 'chest', 'suitcase', 'container']),
  ];
  const facts: { small: string; big: string }[] = [];
  let chains: typeof facts = [];
  while (chains.length === 0) {
    for (let told = 0; told < 5; told++) {
      const [small, big] = random.sample(things.keys(), 2).sort((one, other) => one - other);
      facts.push({ small: things[small], big: things[big] });
    }
    chains = facts.flatMap(({ small, big }) =>
      facts.filter((next) => next.small === big).map((next) => ({ small, big: next.big })),
    );
  }
  const texts = facts.map(({ small, big }) =>
    random.chance(0.5) ? `The ${small} fits inside the ${big}.` : `The ${big} is bigger than the ${small}.`,
  );
  const questions = Array.from({ length: 5 }, () => {
    const chain = random.pick(chains);
    const answer = random.chance(0.5);
    const [inner, outer] = answer ? [chain.small, chain.big] : [chain.big, chain.small];
    return asking(
      random.chance(0.5)
        ? `Does the ${inner} fit in the ${outer}?`
        : `Is the ${outer} bigger than the ${inner}?`,
      answer,
    );
  });
  return [...statements(texts), ...questions];
}
