// A reasoner for all 20 tasks that shares nothing with the generators or the target graphs.
// It keeps no state: for each question it searches the sentences so far.

type Facts = string[];
type Found = string | string[] | undefined;

function all(facts: Facts, pattern: string) {
  const whole = new RegExp(`^${pattern}$`);
  return facts
    .map((fact) => whole.exec(fact))
    .filter((match) => match !== null)
    .map((match) => ({ words: match.slice(1) }));
}
const last = (facts: Facts, pattern: string) => all(facts, pattern).at(-1)?.words ?? [];
const yesNo = (truth: boolean) => (truth ? 'yes' : 'no');

/** The last sentence that placed a person, with a pronoun standing for the sentence before's subject. */
function placing(facts: Facts, person: string) {
  return facts.findLast((fact, at) => {
    const subject = / (he|she|they) /.test(fact) ? facts[at - 1] : fact;
    return / (to|in) the /.test(fact) && new RegExp(`^(\\w+ and )?${person} `).test(subject);
  });
}
const roomOf = (facts: Facts, person: string) => placing(facts, person)?.split(' ').at(-1);

function holderOf(facts: Facts, thing: string) {
  const [person, verb, taker] = last(facts, `(\\w+) (.+) the ${thing}(?: there| to (\\w+))?`);
  return taker ?? (/got|grabbed|took|picked/.test(verb) ? person : undefined);
}

function trail(facts: Facts, thing: string) {
  let holder: string | undefined;
  const rooms = facts.map((fact, at) => {
    if (fact.includes(thing)) holder = holderOf([fact], thing);
    return holder && roomOf(facts.slice(0, at + 1), holder);
  });
  return rooms.filter((room) => room !== undefined).filter((room, at, known) => room !== known[at - 1]);
}

const load = (facts: Facts, person: string) =>
  ['apple', 'football', 'milk'].filter((thing) => holderOf(facts, thing) === person);

const AXES: Record<string, number[]> = {
  north: [0, 1],
  above: [0, 1],
  south: [0, -1],
  below: [0, -1],
  east: [1, 0],
  right: [1, 0],
  west: [-1, 0],
  left: [-1, 0],
};
const SIDE = `(?:to the )?(${Object.keys(AXES).join('|')})(?: of)?`;

/** The steps from one place to another along stated facts. */
function route(facts: Facts, from: string, to: string, seen = [from]): number[][] | undefined {
  if (from === to) return [];
  for (const {
    words: [one, side, other],
  } of all(facts, `the (.+) is ${SIDE} the (.+)`)) {
    const [next, sign] = other === from ? [one, 1] : one === from ? [other, -1] : [from, 0];
    const rest = seen.includes(next) ? undefined : route(facts, next, to, [...seen, next]);
    if (rest) return [AXES[side].map((part) => part * sign), ...rest];
  }
  return undefined;
}

function neighbour(facts: Facts, from: string, step: number[]) {
  const places = all(facts, `the (.+) is ${SIDE} the (.+)`).flatMap(({ words }) => [words[0], words[2]]);
  return places.find((place) => String(route(facts, from, place)) === String(step));
}

function outsizes(facts: Facts, big: string, small: string): boolean {
  const inside = [
    ...all(facts, `the ${big} is bigger than the (.+)`),
    ...all(facts, `the (.+) fits inside the ${big}`),
  ];
  return inside.some(({ words: [thing] }) => thing === small || outsizes(facts, thing, small));
}

const gift = (facts: Facts, giver: string, thing: string, taker: string) =>
  last(facts, `${giver} (?:gave|handed|passed) the ${thing} to ${taker}`)[0];
const [WANTED, ANYONE] = ['(\\w+)', '\\w+'];
const PLURALS: Record<string, string> = { mouse: 'mice', wolf: 'wolves', cat: 'cats', sheep: 'sheep' };
const moodOf = (facts: Facts, person: string) => last(facts, `${person} is (\\w+)`)[0];

const QUESTIONS: [string, (facts: Facts, ...words: string[]) => Found][] = [
  ['where is the (\\w+)', (facts, thing) => trail(facts, thing).at(-1)],
  ['where is (\\w+)', roomOf],
  [
    'where was the (\\w+) before the (\\w+)',
    (facts, thing, room) => {
      const rooms = trail(facts, thing);
      return rooms[rooms.lastIndexOf(room) - 1];
    },
  ],
  [
    'where was (\\w+) before the (\\w+)',
    (facts, person, room) => {
      const rooms = ['yesterday', 'morning', 'afternoon', 'evening'].map(
        (time) => last(facts, `(?=.*${time}).*${person} .*to the (\\w+).*`)[0],
      );
      return rooms[rooms.lastIndexOf(room) - 1];
    },
  ],
  [`what is ${SIDE} the (\\w+)`, (facts, side, place) => neighbour(facts, place, AXES[side])],
  [
    `what is the (\\w+) ${SIDE}`,
    (facts, place, side) =>
      neighbour(
        facts,
        place,
        AXES[side].map((part) => -part),
      ),
  ],
  ['what did (\\w+) give to (\\w+)', (facts, giver, taker) => gift(facts, giver, WANTED, taker)],
  ['who received the (\\w+)', (facts, thing) => gift(facts, ANYONE, thing, WANTED)],
  ['who did (\\w+) give the (\\w+) to', (facts, giver, thing) => gift(facts, giver, thing, WANTED)],
  ['who gave the (\\w+)(?: to (\\w+))?', (facts, thing, taker = ANYONE) => gift(facts, WANTED, thing, taker)],
  [
    'is (\\w+) in the (\\w+)',
    (facts, person, room) => {
      const fact = placing(facts, person) ?? '';
      if (/ (not|no longer) /.test(fact)) return fact.endsWith(room) ? 'no' : 'maybe';
      return !fact.includes(room) ? 'no' : fact.includes('either') ? 'maybe' : 'yes';
    },
  ],
  [
    'how many objects is (\\w+) carrying',
    (facts, person) => ['none', 'one', 'two', 'three'][load(facts, person).length],
  ],
  [
    'what is (\\w+) carrying',
    (facts, person) => (load(facts, person).length > 0 ? load(facts, person) : 'nothing'),
  ],
  [
    'what is (\\w+) afraid of',
    (facts, animal) => {
      const [feared] = last(
        facts,
        `${PLURALS[last(facts, `${animal} is a (\\w+)`)[0]]} are afraid of (\\w+)`,
      );
      return Object.keys(PLURALS).find((one) => PLURALS[one] === feared);
    },
  ],
  [
    'what color is (\\w+)',
    (facts, animal) => {
      const [kin] = last(facts, `(?!${animal} )(\\w+) is a ${last(facts, `${animal} is a (\\w+)`)[0]}`);
      return last(facts, `${kin} is (\\w+)`)[0];
    },
  ],
  ['is the (.+) bigger than the (.+)', (facts, big, small) => yesNo(outsizes(facts, big, small))],
  ['does the (.+) fit in the (.+)', (facts, small, big) => yesNo(outsizes(facts, big, small))],
  [
    `is the (.+?) ${SIDE} the (.+)`,
    (facts, one, side, other) =>
      yesNo(
        route(facts, other, one)!.reduce((sum, [x, y]) => sum + x * AXES[side][0] + y * AXES[side][1], 0) > 0,
      ),
  ],
  [
    'how do you go from the (\\w+) to the (\\w+)',
    (facts, from, to) =>
      route(facts, from, to)?.map(([x, y]) => (x > 0 ? 'e' : x < 0 ? 'w' : y > 0 ? 'n' : 's')),
  ],
  [
    'where will (\\w+) go',
    (facts, person) => ({ tired: 'bedroom', bored: 'garden' })[moodOf(facts, person)] ?? 'kitchen',
  ],
  ['why did (\\w+) .*', moodOf],
];

const plain = (text: string) => text.toLowerCase().replace(/[.?]$/, '');

export function solve(sentences: string[], question: string): Found {
  for (const [pattern, answer] of QUESTIONS) {
    const [match] = all([plain(question)], pattern);
    if (match) return answer(sentences.map(plain), ...match.words);
  }
  throw new Error(`No rule for ${question}`);
}
