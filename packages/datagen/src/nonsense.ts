import type { Random } from '@edgewise/core';
import type { Lesson } from '@edgewise/graph-encoding';
import { say, textOf } from './wording.js';

/** Questions in familiar words that no graph query answers. */
const VAGUE = [
  '(what|who|where|which|how|how many|what kind) (is|are|does|do|has|have)( it| there| you| i| that|)',
  '(what|who|where|how) (is|are) (the |){name}',
  '(tell me|show me|find|describe|list|count|give me|is|is there|does)( the| a|) {name}',
  '{name}( and {other}|)',
  '(is|are) {name} (and|or) {other}',
  '(can|could|do) you (tell me|know|find|show me|count|get|go|get there|know me|know the way)',
  '(what|which|how) (can|do|would) (i|you) (do|have|get|like|want|know|go|find)',
  '(is|are) there( a| any| more| one|)',
  'how (many|much) (is|are) {name}',
  '(is|are) there( a| any| the|) {thing}',
  '(is|are|does|do|has|have|can) (it|i|you|they)( have| get| find| like| know|)( a| any| the|) {thing}',
  '(what|which|where|who) (is|are)( a| the|) {thing}',
  '(tell me|show me|find|list|count|give me)( the| a|) {thing}',
];

/** Stands for any word that the model does not know. */
const THING = 'thingamajig';

const DANGLING = /^(?:the|a|of|many|does|with|have|has|that|me)$/;
const AUXILIARY = /^(?:is|are|was|were|do|does|has|have|with|and)$/;

/**
 * Questions to refuse, made from real lessons: cut short, spliced, scrambled, or with a stray word that would
 * change the meaning. One that happens to read as a real lesson is left out.
 */
export function nonsenseLessons(
  lessons: Lesson[],
  count: number,
  strays: string[],
  random: Random,
): Lesson[] {
  const shapes = new Set(lessons.map(shapeOf));
  const made: Lesson[] = [];
  for (let tries = 0; made.length < count && tries < 4 * count; tries++) {
    const lesson = random.pick(lessons);
    const parts = spoil(partsOf(lesson), () => partsOf(random.pick(lessons)), strays, random);
    if (parts.length === 0 || shapes.has(masked(parts))) continue;
    made.push({
      graph: lesson.graph,
      text: parts.map(({ text }) => text).join(' '),
      form: 'refusal',
      hops: [],
    });
  }
  return made;
}

interface Part {
  text: string;
  isMention?: boolean;
}

function spoil(parts: Part[], another: () => Part[], strays: string[], random: Random): Part[] {
  const mentions = parts.filter(({ isMention }) => isMention);
  const borrowed = (): Part[] => another().filter(({ isMention }) => !isMention);
  switch (random.below(6)) {
    case 0: {
      const cut = parts.slice(0, random.between(1, 4));
      return cut.length === 1 || DANGLING.test(cut.at(-1)!.text) ? cut : [];
    }
    case 1:
      return random.shuffled([
        ...mentions,
        ...random.sample([...borrowed(), ...borrowed(), ...borrowed()], random.between(3, 8)),
      ]);
    case 2:
      return [...parts, { text: random.pick(['and', 'or']) }, ...borrowed()];
    case 3: {
      const [name, other] = [0, 1].map(() => (mentions.length > 0 ? random.pick(mentions).text : 'it'));
      return [{ text: textOf(say(random.pick(VAGUE), { name, other, thing: THING }, random)) }];
    }
    default: {
      const at = random.between(1, parts.length);
      // After these words, "not" may well make a good question.
      return AUXILIARY.test(parts[at - 1].text) ? [] : parts.toSpliced(at, 0, { text: random.pick(strays) });
    }
  }
}

function partsOf({ text, hops }: Lesson): Part[] {
  const spans = hops.flatMap(({ span }) => (span ? [span] : [])).sort((a, b) => a[0] - b[0]);
  const wordsIn = (start: number, end?: number): Part[] =>
    (
      text
        .slice(start, end)
        .toLowerCase()
        .match(/[^\s?,.]+/g) ?? []
    ).map((word) => ({ text: word }));
  let at = 0;
  const parts = spans.flatMap(([start, end]) => {
    const before = wordsIn(at, start);
    at = end;
    return [...before, { text: text.slice(start, end), isMention: true }];
  });
  return [...parts, ...wordsIn(at)];
}

/** A lesson's words, with `@` for each mention. */
export function shapeOf(lesson: Lesson): string {
  return masked(partsOf(lesson));
}

function masked(parts: Part[]): string {
  return parts.map(({ text, isMention }) => (isMention ? '@' : text)).join(' ');
}
