// Target graphs for the tasks that say where people are, are not, may be or were.
import { rule, type Rule, type Sketch } from './sketch.js';
import { PATTERN } from './wording.js';

const { name, moves, afterwards, time } = PATTERN;

/** Each mention replaces all that was known of a person. Returns the people's nodes. */
function place(sketch: Sketch, names: string[], type: string, ...roomNames: string[]): string[] {
  const people = names.map((who) => sketch.named('person', who));
  const rooms = roomNames.map((where) => sketch.named('room', where));
  for (const person of people) {
    sketch.unlink({ from: person });
    sketch.link(person, type, ...rooms);
  }
  return people;
}

/** Tasks 9, 10 and 12: `in`, `not` and `maybe`. */
export const WHEREABOUTS: Rule[] = [
  rule(`${name} ${moves}`, (sketch, who, where) => place(sketch, [who], 'in', where)),
  rule(`${name} and ${name} ${moves}`, (sketch, one, other, where) =>
    place(sketch, [one, other], 'in', where),
  ),
  rule(`${name} is in the ${name}`, (sketch, who, where) => place(sketch, [who], 'in', where)),
  rule(`${name} is (?:not|no longer) in the ${name}`, (sketch, who, where) =>
    place(sketch, [who], 'not', where),
  ),
  rule(`${name} is either in the ${name} or the ${name}`, (sketch, who, ...rooms) =>
    place(sketch, [who], 'maybe', ...rooms),
  ),
];

function moveSubjects(sketch: Sketch, names: string[], where: string): void {
  sketch.unlink({ type: 'subject' });
  for (const person of place(sketch, names, 'in', where)) sketch.link(person, 'subject', person);
}

/** Tasks 11 and 13: `in`, and a `subject` loop on whoever a pronoun would mean. */
export const SUBJECTS: Rule[] = [
  rule(`${afterwards} (?:he|she|they) ${moves}`, (sketch, where) =>
    moveSubjects(sketch, sketch.sources('subject'), where),
  ),
  rule(`${name} ${moves}`, (sketch, who, where) => moveSubjects(sketch, [who], where)),
  rule(`${name} and ${name} ${moves}`, (sketch, one, other, where) =>
    moveSubjects(sketch, [one, other], where),
  ),
];

function visit(sketch: Sketch, who: string, where: string, when: string): void {
  const type = when.toLowerCase().replace('this ', '');
  sketch.link(sketch.named('person', who), type, sketch.named('room', where));
}

/** Task 14: person to room, with the time as the edge's type. */
export const TIMED_VISITS: Rule[] = [
  rule(`${name} ${moves} ${time}`, visit),
  rule(`${time} ${name} ${moves}`, (sketch, when, who, where) => visit(sketch, who, where, when)),
];
