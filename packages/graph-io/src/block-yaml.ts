// Writes JSON-like values in PyYAML's block layout. A general emitter takes ten times as long over a network.

const PLAIN = /^[A-Za-z][\w-]*(?: [\w-]+)*$/;
/** Words that YAML 1.1 or 1.2 reads as something other than text. */
const RESERVED = /^(true|false|yes|no|on|off|null)$/i;
/** JSON leaves these as they are, but YAML forbids or folds them, and `parseYaml` takes U+00A0 for a space. */
const UNPRINTABLE = /[\u007f-\u00a0\u2028\u2029\ufeff\ufffe\uffff]/g;

/** A non-empty mapping, with its final newline. */
export function blockYaml(mapping: object): string {
  // Keys and most values repeat on every node.
  const texts = new Map<string, string>();
  const text = (value: string): string => {
    let written = texts.get(value);
    if (written === undefined) texts.set(value, (written = quoted(value)));
    return written;
  };
  /** What fits on the line of its key or dash; undefined for a collection with something in it. */
  const inline = (value: unknown): string | undefined => {
    if (typeof value === 'string') return text(value);
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    if (Array.isArray(value)) return value.length === 0 ? '[]' : undefined;
    return Object.keys(value).length === 0 ? '{}' : undefined;
  };
  /** The first line is not indented, since it may follow a dash. */
  const block = (collection: object, indent: string): string => {
    const inner = `${indent}  `;
    let lines = '';
    if (Array.isArray(collection)) {
      for (const item of collection as object[]) {
        const short = inline(item);
        lines += `${lines && indent}- ${short === undefined ? block(item, inner) : `${short}\n`}`;
      }
      return lines;
    }
    for (const key of Object.keys(collection)) {
      const value = (collection as Record<string, object>)[key];
      const short = inline(value);
      const below = Array.isArray(value) ? indent : inner;
      lines += `${lines && indent}${text(key)}:${short === undefined ? `\n${below}${block(value, below)}` : ` ${short}\n`}`;
    }
    return lines;
  };
  return block(mapping, '');
}

function quoted(text: string): string {
  if (PLAIN.test(text) && !RESERVED.test(text)) return text;
  return JSON.stringify(text).replace(
    UNPRINTABLE,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
