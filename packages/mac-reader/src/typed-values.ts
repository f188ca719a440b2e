import { quote } from '@edgewise/core';
import { isDate, literalAt, questionWords, type PropertyValue, type Term } from '@edgewise/graph-encoding';
import { labelOf, valueOf, type Item } from './channel.js';
import { Refusal } from './reply.js';

/**
 * A number, date or truth value to compute with. JSON may hold one as text among the others: "1815" counts, "n/a"
 * is no value, and "about 5" is refused, since leaving it out would change the answer unseen.
 */
export function typedValue(item: Item, { name, type }: Term): PropertyValue | undefined {
  const value = valueOf(item, name);
  if (typeof value !== 'string' || (type === 'date' && isDate(value))) return value;
  const words = questionWords(value);
  const literal = words.length > 0 ? literalAt(words, 0) : undefined;
  if (literal?.length === words.length && typeof literal.value === (type === 'date' ? 'string' : type))
    return literal.value;
  if (!/\d/.test(value)) return undefined;
  const owner = quote(String(labelOf(item)));
  throw new Refusal(
    'missing-property',
    `The ${name} of ${owner} is ${quote(value)}, which is not a ${type}.`,
  );
}
