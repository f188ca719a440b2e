import type { Random } from '@edgewise/core';
import type { LinkedToken } from '@edgewise/graph-encoding';
import type { EncodedLesson } from './hop-loss.js';
import type { HopVocabulary } from './hop-model.js';
import type { QuestionFeatures } from './question-features.js';

/** How often a lesson gets each of the accidents that a later graph may bring. */
const ACCIDENT = 0.08;

/** Varies each lesson as it is drawn, so that the network meets names and wordings that no lesson has. */
export class LessonNoise {
  private readonly unknown: number[];
  private readonly words: number[][];
  /** The words that no effect goes with. */
  private readonly fillers: number[][];
  private readonly fillerRows: Set<number>;
  /** The tags of a name of each kind, and of a value of each text property. */
  private readonly tags: number[][];

  constructor(
    features: QuestionFeatures,
    { words, terms, cues }: HopVocabulary,
    private readonly share: number,
  ) {
    const rowsOf = (parts: Partial<LinkedToken>): number[] =>
      features.rowsOf({ text: '', start: 0, end: 0, nodes: [], values: [], terms: [], ...parts });
    const meaningful = new Set(cues.map(({ word }) => word));
    this.unknown = rowsOf({});
    this.words = words.map((word) => rowsOf({ word }));
    this.fillers = this.words.filter((_, index) => !meaningful.has(words[index]));
    this.fillerRows = new Set(this.fillers.flat());
    this.tags = terms.flatMap(({ role, name, type }) => {
      if (role === 'kind')
        return [rowsOf({ nodes: [{ id: '', name: '', kind: name, properties: new Map(), links: [] }] })];
      return type === 'text' ? [rowsOf({ values: [{ property: name, value: '' }] })] : [];
    });
  }

  apply(lesson: EncodedLesson, random: Random): EncodedLesson {
    const [tokens, links] = [[...lesson.tokens], [...lesson.links]];
    let { hops } = lesson;
    const mentions = hops.map(({ mention }) => mention).filter((mention) => mention >= 0);
    const add = (at: number, rows: number[] = []): void =>
      void (tokens[at] = [...new Set([...tokens[at], ...rows])]);

    // Some node or value has an ordinary word for its name, or shares its name with another.
    if (random.chance(ACCIDENT)) add(random.below(tokens.length), random.pick(this.tags));
    if (mentions.length > 0 && random.chance(ACCIDENT / 2))
      add(random.pick(mentions), random.pick(this.words));
    // A name or a value is not in the graph.
    if (mentions.length > 0 && random.chance(ACCIDENT)) {
      const at = random.pick(mentions);
      [tokens[at], links[at]] = [this.unknown, []];
    }

    // With a word more or less, a question to refuse might be a good one.
    while (hops.length > 0 && this.fillers.length > 0 && random.chance(this.share)) {
      const at = random.below(tokens.length);
      const isFiller = tokens[at].length === 1 && this.fillerRows.has(tokens[at][0]);
      const removes = isFiller && tokens.length > 2 && !hops.some(({ mention }) => mention === at);
      const inserts = !removes || random.chance(0.5);
      tokens.splice(at, Number(removes), ...(inserts ? [random.pick(this.fillers)] : []));
      links.splice(at, Number(removes), ...(inserts ? [[]] : []));
      const shift = Number(inserts) - Number(removes);
      hops = hops.map((hop) => (hop.mention >= at ? { ...hop, mention: hop.mention + shift } : hop));
    }
    return { tokens, links, form: lesson.form, hops };
  }
}
