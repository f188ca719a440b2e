import type { Random } from '@edgewise/core';
import type { AnswerForm, Lesson, Operation, PropertyGraph } from '@edgewise/graph-encoding';

/** A name or a value in a question. It is an object so that a hop can say which one it means. */
export interface Mention {
  text: string;
}

export type Phrase = string | Mention | Phrase[];

/** What fills each `{slot}`. A function is called when its slot is reached, so in the order of the text. */
export type Slots = Record<string, Phrase | (() => Phrase)>;

export interface Step {
  operation: Operation;
  term?: string;
  mention?: Mention;
}

/** A question and its meaning. */
export interface Draft {
  phrase: Phrase;
  form: AnswerForm;
  steps: Step[];
}

/** The phrases that many wordings share. A wording writes one as `<list>`. */
const SHARED: Record<string, string> = {
  which: '(which|which|what)',
  whatIs: "(what is|what is|what's)",
  tell: '(tell me|give me|show me|show|find|get|give)',
  list: '(list|name|show|show me|give me|find|tell me|get)( all| all the| the| the|)',
  count: '(count the|count|count all|<whatIs> the number of|<tell> the number of|number of)',
  shortest: '(shortest|shortest|shortest possible)',
  path: '(path|route|way)',
  next: '(adjacent to|adjacent to|next to|next to|beside|one stop from|one stop away from|directly connected to)',
  through: '(pass through|go through|run through|stop at|call at|serve|visit)',
  throughs: '(passes through|goes through|runs through|stops at|calls at|serves|visits)',
  neighbours: '(neighbours|neighbors)',
  neighbour: '(neighbour|neighbor)',
  sort: '(sort|kind|type|style)',
  get: '(get|go|travel)',
  does: '(does|does|did|is|was)',
  is: '(is|is|are|was|were)',
  who: '(who|what)',
};

const OPENINGS =
  '(please|can you tell me|could you tell me|do you know|i want to know|i would like to know|tell me)';

/** A wording's parts in order: text, a slot, or a choice among wordings. */
type Parsed = (string | { slot: string } | Parsed[])[];

const parsed = new Map<string, Parsed>();

function parse(wording: string): Parsed {
  let text = wording;
  while (/<\w+>/.test(text)) text = text.replace(/<(\w+)>/g, (_, name: string) => SHARED[name]);
  const open: Parsed[][] = [[[]]];
  for (const [token] of text.matchAll(/[(|)]|\{\w+\}|[^(|){]+/g)) {
    const choices = open.at(-1)!;
    if (token === '(') open.push([[]]);
    else if (token === '|') choices.push([]);
    else if (token === ')') open.at(-2)!.at(-1)!.push(open.pop()!);
    else choices.at(-1)!.push(token.startsWith('{') ? { slot: token.slice(1, -1) } : token);
  }
  return open[0][0];
}

/** Makes one choice from each `(a|b|)`, and fills the slots. A slot's text is never parsed. */
export function say(wording: string, slots: Slots, random: Pick<Random, 'pick'>): Phrase {
  if (!parsed.has(wording)) parsed.set(wording, parse(wording));
  const render = (parts: Parsed): Phrase =>
    parts.map((part) => {
      if (typeof part === 'string') return part;
      if (Array.isArray(part)) return render(random.pick(part));
      const slot = slots[part.slot];
      return typeof slot === 'function' ? slot() : slot;
    });
  return render(parsed.get(wording)!);
}

/** Wordings written one a line. */
export function lines(text: string): string[] {
  return text.trim().split(/\s*\n\s*/);
}

/** Sometimes adds the words that people put around a question. */
export function politely(draft: Draft, random: Random): Draft {
  if (!random.chance(0.12)) return draft;
  const opening = isRequest(textOf(draft.phrase)) ? '(please|can you|could you|can you please)' : OPENINGS;
  const phrase = random.chance(0.8)
    ? [say(opening, {}, random), ' ', draft.phrase]
    : [draft.phrase, ', please'];
  return { ...draft, phrase };
}

function isRequest(text: string): boolean {
  return /^(?:tell|give|show|find|get|list|name|count|describe) /.test(text);
}

export function textOf(phrase: Phrase, spans?: Map<Mention, [number, number]>): string {
  let text = '';
  const add = (part: Phrase): void => {
    if (typeof part === 'string') text += part;
    else if (Array.isArray(part)) part.forEach(add);
    else {
      spans?.set(part, [text.length, text.length + part.text.length]);
      text += part.text;
    }
  };
  add(phrase);
  return text;
}

/** With a capital and a closing mark, for people to read. */
export function sentenceOf(phrase: Phrase): string {
  const text = textOf(phrase);
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? '' : isRequest(text) ? '.' : '?');
}

export function lessonOf(graph: PropertyGraph, { phrase, form, steps }: Draft): Lesson {
  const spans = new Map<Mention, [number, number]>();
  const text = textOf(phrase, spans);
  const hops = steps.map(({ operation, term, mention }) => ({
    operation,
    term,
    span: mention && spans.get(mention),
  }));
  return { graph, text, form, hops };
}

export function step(operation: Operation, term?: string, mention?: Mention): Step {
  return { operation, term, mention };
}
