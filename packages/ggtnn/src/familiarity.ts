import { NAME, UNKNOWN, type Sentence } from '@edgewise/graph-encoding';

const [BOUNDARY, KIND] = [-1, -2];

/** A sentence's tokens, with every word that spells a kind made the same. */
function shapeOf({ tokens, kindReferences }: Sentence): number[] {
  const shape = [...tokens];
  for (let i = 0; i < kindReferences.length; i += 2) shape[kindReferences[i]] = KIND;
  return shape;
}

/** Keys of each token with the next, an unknown word standing for a name. */
function neighbours(shape: number[]): string[] {
  const bounded = [BOUNDARY, ...shape.map((token) => (token === UNKNOWN ? NAME : token)), BOUNDARY];
  return bounded.slice(1).map((token, i) => `${bounded[i]},${token}`);
}

export function isBare({ tokens }: Sentence): boolean {
  return tokens.every((token) => token === NAME || token === UNKNOWN);
}

/** The pairs of neighbouring tokens that training met. A sentence is familiar if it has no others. */
export class Familiarity {
  private readonly pairs = new Set<string>();

  constructor(flat: number[] = []) {
    for (let i = 0; i < flat.length; i += 2) this.pairs.add(`${flat[i]},${flat[i + 1]}`);
  }

  static of(sentences: Sentence[]): Familiarity {
    const familiarity = new Familiarity();
    for (const shape of new Map(sentences.map(shapeOf).map((shape) => [shape.join(), shape])).values()) {
      for (const pair of neighbours(shape)) familiarity.pairs.add(pair);
    }
    return familiarity;
  }

  /** With `filler`, one unknown word may be passed over, as training with noise teaches the network to. */
  knows(sentence: Sentence, filler: boolean): boolean {
    const shape = shapeOf(sentence);
    const fits = (tokens: number[]): boolean => neighbours(tokens).every((pair) => this.pairs.has(pair));
    return (
      fits(shape) || (filler && shape.some((token, at) => token === UNKNOWN && fits(shape.toSpliced(at, 1))))
    );
  }

  toJSON(): number[] {
    return [...this.pairs].flatMap((pair) => pair.split(',').map(Number));
  }
}
