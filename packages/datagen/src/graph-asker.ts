import type { Random } from '@edgewise/core';
import type { PropertyNode, PropertyValue, TermRole, TermWordings } from '@edgewise/graph-encoding';
import type { Column, GraphSurvey, Link } from './graph-survey.js';
import { lines, say, step, type Draft, type Phrase, type Slots, type Step } from './wording.js';

export type TrueAnswer = PropertyValue | PropertyValue[];

export interface SolvedDraft extends Draft {
  /** Undefined when the question has no single answer. Training never asks for it. */
  solve(): TrueAnswer | undefined;
}

/** A way to refer to one node, with the hops that find it. */
export interface Subject {
  phrase: Phrase;
  steps: Step[];
}

/** Thrown when the nodes that were drawn do not make a question. The caller draws again. */
export const NO_QUESTION = new Error('No question can be made from this draw.');

const TRIES = 20;

/** What each form of question about a user's graph draws on. It names only the nodes that `mayName` allows. */
export class GraphAsker {
  constructor(
    readonly survey: GraphSurvey,
    readonly random: Random,
    readonly mayName: (node: PropertyNode) => boolean,
    /** Takes the first wording and the plainest words, for questions that are shown to people. */
    readonly plainly: boolean = false,
  ) {}

  pick<T>(items: T[], isUsable: (item: T) => boolean = () => true): T {
    for (let tries = 0; items.length > 0 && tries < TRIES; tries++) {
      const item = this.random.pick(items);
      if (isUsable(item)) return item;
    }
    throw NO_QUESTION;
  }

  chance(probability: number): boolean {
    return !this.plainly && this.random.chance(probability);
  }

  node(nodes: PropertyNode[]): PropertyNode {
    return this.pick(nodes, this.mayName);
  }

  column(isUsable: (column: Column) => boolean = () => true): Column {
    return this.pick(this.survey.columns.filter(isUsable));
  }

  /** A link whose given ends may be named. Each relation is as likely as any other, however rare. */
  link(ends: ('from' | 'to')[], isUsable: (link: Link) => boolean = () => true): Link {
    const { links } = this.pick(this.survey.relations, (relation) => isUsable(relation.links[0]));
    return this.pick(links, (link) => ends.every((end) => this.mayName(link[end])));
  }

  /** One of some wordings, written one a line. */
  wording(wordings: string): string {
    if (!split.has(wordings)) split.set(wordings, lines(wordings));
    return this.plainly ? split.get(wordings)![0] : this.random.pick(split.get(wordings)!);
  }

  say(wordings: string, slots: Slots): Phrase {
    return say(this.wording(wordings), slots, this.plainly ? FIRST : this.random);
  }

  spell(role: TermRole, name: string, part: keyof TermWordings = 'plain'): string {
    return this.survey.spell(role, name, part, this.plainly ? undefined : this.random);
  }

  /** `{kind}` and `{kinds}`. */
  kindSlots(kind: string): Slots {
    return {
      kind: () => this.spell('kind', kind, 'singular'),
      kinds: () => this.spell('kind', kind, 'plural'),
    };
  }

  /** `{edge}`, `{edges}` and `{verb}`. */
  edgeSlots(type: string): Slots {
    return {
      edge: () => this.spell('edge', type),
      edges: () => this.spell('edge', type, 'plural'),
      verb: () => this.spell('edge', type, this.plainly || this.chance(0.4) ? 'plain' : 'verbs'),
    };
  }

  /** A node by name, and sometimes by kind too. */
  named(node: PropertyNode): Subject {
    const name = { text: node.name };
    if (!this.chance(0.12))
      return { phrase: this.chance(0.04) ? ['the ', name] : name, steps: [step('seed', undefined, name)] };
    const phrase = this.say('(the |){kind} (|||called |named ){name}', {
      ...this.kindSlots(node.kind),
      name,
    });
    return { phrase, steps: [step('seed', node.kind, name)] };
  }
}

const split = new Map<string, string[]>();

const FIRST: Pick<Random, 'pick'> = { pick: (items) => items[0] };

export function namesOf(nodes: PropertyNode[]): string[] {
  return nodes.map(({ name }) => name);
}
