import { styleText } from 'node:util';
import { terminalText } from '@edgewise/app-kit';
import type { ExplainedHop, ReaderReply } from '@edgewise/mac-reader';

const LISTED = 5;
/** A lighter weight is not shown. */
const FAINT = 0.1;

/** For each hop: the question with the words that it attended to, and the relation and nodes that it chose. */
export function explanationLines(
  { explanation, evidence }: ReaderReply,
  inColour: boolean = hasColour(),
): string[] {
  if (!explanation) return [];
  const { words, hops } = explanation;
  const paint = (text: string, weight: number): string => {
    const safe = terminalText(text);
    if (weight < FAINT) return safe;
    if (!inColour) return `[${safe}]`;
    return styleText(weight < 0.5 ? 'yellow' : ['bold', 'green'], safe, { validateStream: false });
  };
  const chosen = (what: string, items: ExplainedHop['relations']): string[] => {
    const shown = items.filter(({ weight }) => weight >= FAINT);
    const named = shown
      .slice(0, LISTED)
      .map(
        ({ name, weight }) =>
          `${inColour ? paint(name, weight) : terminalText(name)} ${Math.round(100 * weight)}%`,
      );
    return named.length > 0
      ? [`         ${what}: ${named.join(', ')}${shown.length > LISTED ? ', …' : ''}`]
      : [];
  };
  const lines = hops.flatMap((hop, index) => [
    `    ${String(index + 1).padStart(2)}. ${terminalText(hop.label)}`,
    `         words: ${words.map((word, at) => paint(word, hop.words[at])).join(' ')}`,
    ...chosen('chose', hop.relations),
    ...chosen('nodes', hop.nodes),
  ]);
  const more = evidence.length > 20 ? `, and ${evidence.length - 20} more` : '';
  return evidence.length > 0
    ? [...lines, terminalText(`    evidence: ${evidence.slice(0, 20).join(', ')}${more}`)]
    : lines;
}

function hasColour(): boolean {
  const { FORCE_COLOR: forced } = process.env;
  return forced ? forced !== '0' : process.stdout.isTTY && process.stdout.hasColors();
}
