import type { AnswerForm } from '@edgewise/graph-encoding';
import { activeItems, labelOf, nodesOf } from './channel.js';
import type { Finding } from './model.js';
import { unfamiliar, type ReadCell } from './read-cell.js';
import { Refusal, type ReaderAnswer } from './reply.js';

/** Turns the last channel into an answer of the form that the network chose. The confidence is the graph's share. */
export function outputCell(form: AnswerForm, { channels, support, mentioned }: ReadCell): Finding {
  if (channels.length !== 1) throw unfamiliar();
  const items = activeItems(channels[0]);
  let confidence = 1;
  for (const activation of channels[0].values())
    confidence = Math.min(confidence, Math.max(activation, 1 - activation));
  const evidence = [nodesOf(items), support, mentioned].find((nodes) => nodes.length > 0) ?? [];
  const found = (answer: ReaderAnswer): Finding => ({ answer, confidence, evidence, mentioned });

  if (form === 'count') return found(items.length);
  if (form === 'any') return found(items.length > 0);
  if (form === 'set' || items.length > 1) return found(items.map(labelOf));
  if (items.length === 0) throw new Refusal('no-match', 'Nothing in the graph fits that description.');
  return found(labelOf(items[0]));
}
