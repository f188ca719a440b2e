import { ANSWER_FORMS, type Term } from '@edgewise/graph-encoding';
import { concatRows, gather, pool, reshape, softmaxCrossEntropy, type Tensor } from '@edgewise/nn';
import { OPERATION_NAMES, START, type HopChoice, type HopNetwork, type TokenRows } from './hop-network.js';
import { eachTermChoice } from './term-choices.js';

export interface EncodedLesson {
  tokens: TokenRows;
  /** Per token, the positions of the terms that it links to. */
  links: number[][];
  /** In `ANSWER_FORMS`. */
  form: number;
  /** They end with `stop`. A question to refuse has none. */
  hops: HopChoice[];
}

/** [lessons, 1]: minus the log probability of each lesson's form and hops, given the true hops before each. */
export function hopLoss(network: HopNetwork, terms: Term[], batch: EncodedLesson[]): Tensor {
  // Longest first, so the lessons that are still running at any hop are the first rows.
  const order = [...batch.keys()].sort((a, b) => batch[b].hops.length - batch[a].hops.length);
  const lessons = order.map((position) => batch[position]);
  const questions = network.encode(lessons.map(({ tokens }) => tokens));

  const states: Tensor[] = [];
  const taught: { row: number; hop: HopChoice }[] = [];
  for (let step = 0; step < Math.max(1, lessons[0].hops.length); step++) {
    const running = lessons.filter(({ hops }) => step < hops.length);
    const last = running.map(({ hops }) => (step === 0 ? START : hops[step - 1]));
    states.push(network.advance(questions, last, states.at(-1)));
    running.forEach(({ hops }, row) => taught.push({ row, hop: hops[step] }));
  }
  const words = { table: questions.table, rows: taught.map(({ row }) => questions.rows[row]) };
  const { operations, terms: outright, pointers, mentions } = network.hopScores(concatRows(states), words);

  // Every choice is one softmax over some entries of this column of all the scores.
  const parts = [network.formScores(questions).scores, operations, outright, pointers, mentions];
  const column = concatRows(parts.map((part) => reshape(part, part.size, 1)));
  let end = 0;
  let [formAt, operationAt, termAt, pointerAt, mentionAt] = parts.map(({ size }) => (end += size) - size);
  const [entries, right, offsets, owners]: number[][] = [[], [], [0], []];
  const offer = (entry: number, isRight: boolean): void => {
    entries.push(entry);
    right.push(isRight ? 1 : 0);
  };
  const close = (row: number): void => {
    offsets.push(entries.length);
    owners.push(order[row]);
  };
  const choose = (row: number, first: number, count: number, chosen: number): void => {
    for (let option = 0; option < count; option++) offer(first + option, option === chosen);
    close(row);
  };

  lessons.forEach(({ form }, row) => {
    choose(row, formAt, ANSWER_FORMS.length, form);
    formAt += ANSWER_FORMS.length;
  });
  for (const { row, hop } of taught) {
    const { links } = lessons[row];
    choose(row, operationAt, OPERATION_NAMES.length, hop.operation);
    if (hop.mention >= 0) choose(row, mentionAt, links.length, hop.mention);
    eachTermChoice(hop.operation, terms, links, (position, token) =>
      offer(token < 0 ? termAt + position : pointerAt + token, position === hop.term),
    );
    close(row);
    operationAt += OPERATION_NAMES.length;
    termAt += terms.length + 1;
    pointerAt += links.length;
    mentionAt += links.length;
  }
  const losses = softmaxCrossEntropy(
    gather(column, new Int32Array(entries)),
    new Int32Array(offsets),
    new Uint8Array(right),
  );
  return pool({ values: losses, segments: new Int32Array(owners), count: batch.length, summed: 1 });
}
