import type { Random } from '@edgewise/core';
import { TRANSIT, type PropertyGraph } from '@edgewise/graph-encoding';
import { lines, say, sentenceOf } from './wording.js';

/** Model-written, and never trained on. They run from other subjects to near misses in the network's own words. */
const OFF_TOPIC = lines(`
  what is the capital of (France|Peru|Japan)
  who (wrote Hamlet|won the last World Cup|painted the ceiling|are you)
  how many (legs does a spider|days does a year|moons does Mars|strings does a violin) have
  (tell me|give me) a (joke|story|recipe for soup)
  what is (two plus two|the meaning of life|the time|the weather like|your name)
  is there (a god|life on Mars|any milk left|a doctor here)
  how (big is the sun|clean is my kitchen|old are you|do i bake bread)
  which (planet|river|country|film) is the (largest|longest|best)
  (hello|thanks|good morning|help|ok)
  are cats and dogs (friends|adjacent|the same)
  what music do (you|i|they) like
  how many (are there|do you have|do i want|is that)
  what time does {a} (open|close)
  how much is a ticket from {a} to {b}
  how (long|many minutes) does it take from {a} to {b}
  how many (miles|kilometres|people|trains) are between {a} and {b}
  is {a} (open|busy|safe|closed|far)
  does {a} have (toilets|a lift|parking|wifi|a shop)
  when was {a} built
  who (built|designed|runs|uses) {a}
  why is {a} (dirty|closed|on {line})
  how many (trains|passengers|platforms|tunnels) does {line} have
  is {line} (running|delayed|fast|closed)
  which is (better|older|cheaper|bigger), {a} or {b}
  is {a} (north|south|east) of {b}
  what is the (longest|worst|prettiest|cheapest) route from {a} to {b}
  which line has the (fewest|least|oldest) stations
  what is the (farthest|busiest|highest|largest) station (from|next to) {a}
  (close|delete|rename|build) {a}
  i like {a}
  can i play music at {a}
  which station has the most (lines|neighbours|music)
  is {a} the same size as {b}
  how many stations are closed on {line}
  where is {a}
  do you know {a}
  what is the name of the music
  how many routes avoid {a}
  is {a} between {b} and {line}`);

/** Questions that a model of transit networks should refuse. */
export function offTopicQuestions(graph: PropertyGraph, count: number, random: Random): string[] {
  const names = (kind: string): string[] =>
    graph.nodes.filter((node) => node.kind === kind).map(({ name }) => name);
  const [stations, routes] = [names(TRANSIT.station), names(TRANSIT.line)];
  return Array.from({ length: count }, (_, index) => {
    const [a, b] = random.sample(stations, 2);
    return sentenceOf(say(OFF_TOPIC[index % OFF_TOPIC.length], { a, b, line: random.pick(routes) }, random));
  });
}
