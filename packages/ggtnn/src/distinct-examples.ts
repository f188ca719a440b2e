import { InputError, quote } from '@edgewise/core';
import { placeOf, type Statement } from '@edgewise/graph-encoding';
import type { QuestionExample, StepExample } from './examples.js';
import type { Scene } from './scene.js';

function mix(a: number, b: number): number {
  let x = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b, 0x9e3779b1) + 0x7f4a7c15;
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  return x ^ (x >>> 13);
}

/** A hash of a collection, whatever its order. Two lanes make an accidental match negligible. */
class Bag {
  private low = 0;
  private high = 0;

  add(value: number): void {
    this.low = (this.low + mix(value, 1)) | 0;
    this.high = (this.high + mix(2, value)) | 0;
  }

  get hash(): number {
    return (this.high >>> 11) * 2 ** 32 + (this.low >>> 0);
  }
}

/** Colour refinement: two nodes share a colour when their surroundings are the same for `rounds` hops. */
function coloursOf({ kinds, edges, links }: Scene, rounds: number): Int32Array {
  let [colours, next] = [new Int32Array(kinds), new Int32Array(kinds.length)];
  for (let i = 0; i < links.length; i += 2) colours[links[i]] += mix(links[i + 1], 3);
  for (let round = 0; round < rounds; round++) {
    for (let node = 0; node < colours.length; node++) next[node] = mix(colours[node], 4);
    for (let i = 0; i < edges.length; i += 3) {
      const from = edges[i];
      const to = edges[i + 1];
      next[to] += mix(colours[from], from === to ? -1 - edges[i + 2] : 8 + 2 * edges[i + 2]);
      next[from] += mix(colours[to], 9 + 2 * edges[i + 2]);
    }
    [colours, next] = [next, colours];
  }
  return colours;
}

function sceneBag({ tokens }: Scene, colours: Int32Array): Bag {
  const bag = new Bag();
  bag.add(tokens.reduce(mix, 5));
  for (const colour of colours) bag.add(colour);
  return bag;
}

/** Hashes, up to renaming, of what a statement starts from and of what it leads to. */
function fingerprint(step: StepExample, rounds: number): { cause: number; effect: number } {
  const { scene, growth, added, cleared, removed, mentions } = step;
  // The scene already holds the nodes that mentions add, but those are an effect, so their kinds are hidden.
  const kinds = [...scene.kinds];
  const fresh = mentions.filter(({ old }) => !old);
  for (let i = 0; i < scene.links.length; i += 2) {
    if (fresh.some(({ position }) => position === scene.links[i + 1])) kinds[scene.links[i]] = -1;
  }
  const colours = coloursOf({ ...scene, kinds }, rounds);
  const colour = (node: number): number => {
    const at = node - colours.length;
    return at < 0 ? colours[node] : mix(growth.kinds[at], colours[growth.anchors[at]] ?? 0);
  };
  const effect = new Bag();
  const edge = (edges: readonly number[], i: number): number =>
    mix(mix(colour(edges[i]), colour(edges[i + 1])), edges[i + 2]);
  for (let i = 0; i < added.length; i += 3) effect.add(mix(edge(added, i), 1));
  for (const place of cleared) effect.add(mix(edge(scene.edges, 3 * place), 2));
  for (const node of removed) effect.add(mix(colour(node), 3));
  growth.kinds.forEach((_, at) => effect.add(mix(colour(colours.length + at), 4)));
  for (const { position, kind } of fresh) effect.add(mix(mix(position, kind), 5));
  const old = colours.filter((_, node) => kinds[node] >= 0);
  const cause = sceneBag(scene, old);
  // Whether two new names are the same one is part of the sentence.
  for (const { key, position } of step.sentence.mentions) {
    cause.add(mix(position, step.sentence.mentions.find((first) => first.key === key)!.position));
  }
  return { cause: cause.hash, effect: effect.hash };
}

function contradiction(first: StepExample, second: StepExample): InputError {
  const { message: earlier } = new InputError('', '', placeOf(first.story, first.index));
  const { text } = second.story.steps[second.index] as Statement;
  return new InputError(
    `${quote(text)} leads to one graph here and to another at ${earlier.slice(0, -1)}, from the same graph ` +
      'and sentence up to renaming. A model whose only memory is the graph cannot learn that.',
    'Put what tells the two apart in the graph (as a kind or an edge type, if it is a word), or carry ' +
      'node states between sentences with --set memory=recurrent.',
    placeOf(second.story, second.index),
  );
}

/**
 * Drops statements that a network of so many rounds cannot tell from an earlier one, so that rare
 * situations are drawn as often as common ones. Throws where one situation has two outcomes.
 */
export function distinctSteps(steps: StepExample[], rounds: number): StepExample[] {
  const seen = new Map<number, { step: StepExample; effect: number }[]>();
  return steps.filter((step) => {
    const { cause, effect } = fingerprint(step, rounds + 1);
    const alike = seen.get(cause) ?? [];
    if (alike.some((other) => other.effect === effect)) return false;
    for (const { step: other } of alike) {
      // They may yet differ further away than the network looks; this many rounds see the whole graph.
      const [a, b] = [other, step].map((each) => fingerprint(each, step.scene.kinds.length));
      if (a.cause === b.cause && a.effect !== b.effect) throw contradiction(other, step);
    }
    seen.set(cause, [...alike, { step, effect }]);
    return true;
  });
}

/** The same for questions. Two answers to one question are noise, not an error: official task 5 has some. */
export function distinctQuestions(
  questions: QuestionExample[],
  rounds: number,
  positions: number,
): QuestionExample[] {
  const seen = new Set<number>();
  return questions.filter(({ scene, pointable, right }) => {
    const colours = coloursOf(scene, rounds + 1);
    const bag = sceneBag(scene, colours);
    const choices = right.length / positions;
    right.forEach((isRight, i) => {
      const node = pointable[(i % choices) - (choices - pointable.length)] as number | undefined;
      if (isRight) bag.add(mix(Math.floor(i / choices), node === undefined ? i : colours[node]));
    });
    return !seen.has(bag.hash) && Boolean(seen.add(bag.hash));
  });
}
