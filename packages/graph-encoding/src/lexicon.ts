import { checkLimit } from '@edgewise/core';
import { Phrases } from './phrases.js';
import { findWords, phraseKey, type Word } from './words.js';

/** The one token that stands for every name, so a network never learns which name it saw. */
export const NAME = 0;
/** The token of a word that training never met. It may be a name. */
export const UNKNOWN = 1;
export const FIRST_WORD = 2;

export interface LexiconData {
  words: string[];
  /** Names that training met often, in its spelling. */
  names: string[];
  /** Whether unknown words in a row are one name. They are not where training had two names in a row. */
  joinsUnknownWords: boolean;
  /** Words that stand for a kind, by its number, besides the one that spells it. */
  kindWords: [string, number][];
}

/** A span that is, or may be, a name. */
export interface Mention {
  /** Its one token. */
  position: number;
  key: string;
  spelling: string;
}

export interface Sentence {
  tokens: number[];
  mentions: Mention[];
  /** Tokens that spell a node kind, as flat pairs: position, kind. */
  kindReferences: number[];
}

/** Capitals and digits only ever separate unknown words: in `Zed quickly` and `T-12 again` the first is the name. */
function looksLikeName(typed: string): boolean {
  return /^\p{Lu}|[\p{N}@#_]/u.test(typed);
}

/** Turns text into tokens and mentions. It holds no language of its own. */
export class Lexicon {
  private readonly ids: Map<string, number>;
  private readonly names: Phrases<string>;
  private readonly kinds: Phrases<number>;

  constructor(
    private readonly data: LexiconData,
    kinds: string[],
  ) {
    this.ids = new Map(data.words.map((word, index) => [word, FIRST_WORD + index]));
    this.names = new Phrases(data.names.map((name) => [phraseKey(name), name]));
    this.kinds = new Phrases([
      ...data.kindWords,
      ...kinds.map((kind, index): [string, number] => [phraseKey(kind), index]),
    ]);
  }

  /** `inGraph` holds the names of the nodes that the sentence may be about. The longest name wins. */
  parse(text: string, inGraph: Phrases<unknown>): Sentence {
    const words = findWords(text);
    checkLimit('sentenceWords', words.length);
    const typed = (start: number, end = start + 1): string =>
      text.slice(words[start].start, words[end - 1].end);
    const nameAt = (start: number): number =>
      Math.max(this.names.match(words, start)?.length ?? 0, inGraph.match(words, start)?.length ?? 0);
    const isUnknown = (at: number): boolean =>
      at < words.length && !this.ids.has(words[at].key) && !nameAt(at);

    const sentence: Sentence = { tokens: [], mentions: [], kindReferences: [] };
    for (let start = 0, kindEnd = 0, end; start < words.length; start = end) {
      const position = sentence.tokens.length;
      end = start + nameAt(start);
      let token = end > start ? NAME : (this.ids.get(words[start].key) ?? UNKNOWN);
      end = Math.max(end, start + 1);
      if (token === UNKNOWN && this.data.joinsUnknownWords) {
        const marked = looksLikeName(typed(start));
        while (isUnknown(end) && looksLikeName(typed(end)) === marked) end++;
        if (marked && (isUnknown(end) || sentence.tokens.at(-1) === UNKNOWN)) token = NAME;
      }
      sentence.tokens.push(token);
      if (token < FIRST_WORD) {
        const key = joinKeys(words.slice(start, end));
        sentence.mentions.push({ position, key, spelling: this.names.get(key) ?? typed(start, end) });
      } else if (start >= kindEnd) {
        const kind = this.kinds.match(words, start);
        if (kind) sentence.kindReferences.push(position, kind.value);
        kindEnd = start + (kind?.length ?? 0);
      }
    }
    if (words.length === 0) sentence.tokens.push(UNKNOWN);
    return sentence;
  }
}

function joinKeys(words: Word[]): string {
  return words.map((word) => word.key).join(' ');
}
