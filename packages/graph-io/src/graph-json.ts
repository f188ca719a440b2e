// Graphs as JSON or YAML values: graphology's, and the flat nodes and edges that stories and d3 use.
import { InputError, type Place } from '@edgewise/core';
import { isPlainObject, type Attributes, type GraphologyJson } from '@edgewise/graph-encoding';
import { parseJson } from './json-text.js';

const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,\]}]/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** JSON in which an integer too long for a double, such as an id, is kept as its digits. */
export function parseExactJson(text: string, place: Place): unknown {
  const value = parseJson(text, place);
  if (!LONG_INTEGER.test(text)) return value;
  const isInexact = (token: string): boolean => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isInexact(token) ? `"${token}"` : token)));
}

/** The objects listed under `key`; none if it is absent or empty. */
export function objectsAt(holder: Attributes, key: string): Attributes[] {
  const list = holder[key] || [];
  if (!Array.isArray(list)) throw new InputError(`"${key}" is not a list.`, 'See docs/graph-files.md.');
  const stray = list.findIndex((item) => !isPlainObject(item));
  if (stray >= 0)
    throw new InputError(`Item ${stray + 1} of "${key}" is not an object.`, 'See docs/graph-files.md.');
  return list as Attributes[];
}

/** The text of an id or a name, from the first of `keys` that has one. `what` is such as `node 3`. */
export function textAt(holder: Attributes, keys: string[], what: string): string {
  for (const key of keys) {
    const value = holder[key];
    if (typeof value === 'string' && value.trim() !== '') return value.trim();
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  }
  throw new InputError(`It has no "${keys[0]}".`, 'Give it one, as text or a number.', { at: what });
}

export function asGraphology(document: Attributes): GraphologyJson {
  const undirected =
    document.directed === false ||
    (isPlainObject(document.options) && document.options.type === 'undirected');
  const nodes = objectsAt(document, 'nodes').map((node, index) => {
    const { key: _key, id: _id, attributes, ...flat } = node;
    const what = `node ${index + 1}`;
    return { key: textAt(node, ['key', 'id'], what), attributes: merged(flat, attributes, what) };
  });
  const edges = objectsAt(document, document.links ? 'links' : 'edges').map((edge, index) => {
    const {
      key: _key,
      source: _source,
      target: _target,
      from: _from,
      to: _to,
      undirected: own,
      attributes,
      ...flat
    } = edge;
    const what = `edge ${index + 1}`;
    if (typeof (own ?? false) !== 'boolean') {
      throw new InputError('"undirected" is neither true nor false.', 'Write one of them, with no quotes.', {
        at: what,
      });
    }
    return {
      source: textAt(edge, ['source', 'from'], what),
      target: textAt(edge, ['target', 'to'], what),
      attributes: merged(flat, attributes, what),
      undirected: undirected || own === true,
    };
  });
  return { nodes, edges };
}

function merged(flat: Attributes, attributes: unknown, what: string): Attributes {
  if (isPlainObject(attributes)) return { ...flat, ...attributes };
  if (!attributes) return flat;
  throw new InputError('"attributes" is not an object.', 'Write it like {"name": "Ada"}.', { at: what });
}
