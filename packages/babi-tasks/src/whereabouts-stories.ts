// Tasks 9 to 14, and 20.
import type { Random } from '@edgewise/core';
import type { Step } from '@edgewise/graph-encoding';
import {
  asking,
  capitalised,
  HOUSE,
  inPairs,
  interleaved,
  movesTo,
  pickOther,
  TOWN,
  type Cast,
  type Teller,
} from './telling.js';
import { TAKE, THEN, TIMES } from './wording.js';

/** A sentence's predicate, the rooms in it, and the answer to "is the person there?" for those rooms. */
interface Claim {
  says: string;
  rooms: string[];
  answer: 'yes' | 'no' | 'maybe';
}

/** Three claims in four say where someone is, and the fourth is the task's own kind. */
function claims({ people, rooms }: Cast, special: (random: Random) => Claim): Teller {
  return (random) => {
    const latest = new Map<string, Claim>();
    const plain = (room: string): Claim => ({
      says: random.chance(2 / 3) ? movesTo(random, room) : `is in the ${room}`,
      rooms: [room],
      answer: 'yes',
    });
    return inPairs(
      () => {
        const person = random.pick(people);
        const claim = random.chance(0.25) ? special(random) : plain(random.pick(rooms));
        latest.set(person, claim);
        return `${person} ${claim.says}.`;
      },
      () => {
        const [person, claim] = random.pick([...latest]);
        // A denial says nothing of the other rooms.
        const mentioned = claim.answer === 'no' || random.chance(0.5);
        const room = mentioned ? random.pick(claim.rooms) : pickOther(random, rooms, ...claim.rooms);
        return asking(`Is ${person} in the ${room}?`, mentioned && claim.answer);
      },
    );
  };
}

export const negation: Teller = claims(HOUSE, (random) => {
  const room = random.pick(HOUSE.rooms);
  return { says: `is ${random.pick(['not', 'no longer'])} in the ${room}`, rooms: [room], answer: 'no' };
});

export const indefinite: Teller = claims(TOWN, (random) => {
  // As in the official files, the two may be the same room, and the answer is still "maybe".
  const rooms = [random.pick(TOWN.rooms), random.pick(TOWN.rooms)];
  return { says: `is either in the ${rooms[0]} or the ${rooms[1]}`, rooms, answer: 'maybe' };
});

const WOMEN = new Set(['Mary', 'Sandra']);

/** People move in groups of a size. With pronouns, every second sentence moves the same group again. */
function groups(size: number, pronouns: boolean): Teller {
  return (random) => {
    const whereabouts = new Map<string, string>();
    let group: string[] = [];
    let told = 0;
    return inPairs(
      () => {
        const again = pronouns && told++ % 2 === 1;
        if (!again) group = random.sample(HOUSE.people, size);
        const room = pickOther(random, HOUSE.rooms, ...group.map((person) => whereabouts.get(person)));
        for (const person of group) whereabouts.set(person, room);
        const pronoun = size > 1 ? 'they' : WOMEN.has(group[0]) ? 'she' : 'he';
        return `${again ? `${random.pick(THEN)} ${pronoun}` : group.join(' and ')} ${movesTo(random, room)}.`;
      },
      () => {
        const [person, room] = random.pick([...whereabouts]);
        return asking(`Where is ${person}?`, room);
      },
    );
  };
}

export const coreference: Teller = groups(1, true);
export const conjunction: Teller = groups(2, false);
export const compoundCoreference: Teller = groups(2, true);

export function times(random: Random): Step[] {
  const muddled = random.pick(TOWN.people);
  const days = TOWN.people.map((person) => {
    const rooms: string[] = [];
    while (rooms.length < TIMES.length) rooms.push(pickOther(random, TOWN.rooms, rooms.at(-1)));
    return { person, rooms, told: 0, opening: person === muddled ? 3 : 2 };
  });
  // A day's opening visits come in any order, and no one is asked about until they are all told.
  const visits = interleaved(
    random,
    days.map((day) => {
      const order = [...TIMES.keys()];
      return [...random.shuffled(order.slice(0, day.opening)), ...order.slice(day.opening)].map((time) => ({
        day,
        time,
      }));
    }),
  );
  return inPairs(
    () => {
      const { day, time } = visits.shift()!;
      day.told++;
      const move = `${day.person} ${movesTo(random, day.rooms[time])}`;
      return random.chance(0.5) ? `${move} ${TIMES[time]}.` : `${capitalised(TIMES[time])} ${move}.`;
    },
    () => {
      const ready = days.filter(({ told, opening }) => told >= opening);
      if (ready.length === 0) return undefined;
      const { person, rooms, told } = random.pick(ready);
      const room = rooms[random.between(1, told - 1)];
      return asking(`Where was ${person} before the ${room}?`, rooms[rooms.lastIndexOf(room, told - 1) - 1]);
    },
  );
}

const NEEDS = [
  { mood: 'tired', room: 'bedroom', thing: 'pajamas' },
  { mood: 'bored', room: 'garden', thing: 'football' },
  { mood: 'thirsty', room: 'kitchen', thing: 'milk' },
  { mood: 'hungry', room: 'kitchen', thing: 'apple' },
];

export function motivations(random: Random): Step[] {
  const errands = ['Sumit', 'Yann', 'Jason', 'Antoine'].map((person): Step[][] => {
    const { mood, room, thing } = random.pick(NEEDS);
    const lower = person.toLowerCase();
    return [
      [{ text: `${person} is ${mood}.` }, asking(`Where will ${lower} go?`, room)],
      [{ text: `${person} ${movesTo(random, room)}.` }, asking(`Why did ${lower} go to the ${room}?`, mood)],
      [
        { text: `${person} ${random.pick(TAKE)} the ${thing} there.` },
        asking(`Why did ${lower} get the ${thing}?`, mood),
      ],
    ];
  });
  return interleaved(random, errands).slice(0, random.between(10, 11)).flat();
}
