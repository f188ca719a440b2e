import { terminalText } from '@edgewise/app-kit';
import type { GraphScore, Score } from '@edgewise/ggtnn';

export interface Evaluation extends Score {
  byType: Record<string, Score>;
  graphs?: GraphScore;
}

const FAILURES_SHOWN = 10;

export function reportLines({ byType, graphs, ...total }: Evaluation): string[] {
  const lines = [`Accuracy: ${summary(total)}`];
  if (Object.keys(byType).length > 1) lines.push(...scoreTable('type', byType));
  if (!graphs) return lines;
  const { byLength, precision, recall, failures } = graphs;
  lines.push(
    '',
    `Stories exact after every step: ${summary(graphs)}`,
    ...scoreTable('sentences', byLength),
    `Edits: precision ${percent(precision)}, recall ${percent(recall)}`,
  );
  if (failures.length === 0) return lines;
  lines.push('', 'Where each failed story first left its target:');
  for (const { file, line, story, step, text } of failures.slice(0, FAILURES_SHOWN)) {
    lines.push(terminalText(`  ${file}:${line}, story ${story}, step ${step}: ${text}`));
  }
  if (failures.length > FAILURES_SHOWN)
    lines.push(`  and ${failures.length - FAILURES_SHOWN} more, which --json lists`);
  return lines;
}

function summary({ count, accuracy }: Score): string {
  return `${percent(accuracy)} (${Math.round(accuracy * count)} of ${count})`;
}

function scoreTable(heading: string, scores: Record<string, Score>): string[] {
  const rows = Object.entries(scores).map(([name, { count, accuracy }]) => [
    name,
    String(count),
    percent(accuracy),
  ]);
  return columns([[heading, 'count', 'accuracy'], ...rows]);
}

/** Rounds down, so that only a perfect score reads as 100%. */
function percent(share: number): string {
  return `${(Math.floor(share * 10_000 + 1e-9) / 100).toFixed(2)}%`;
}

/** Indented rows, with the first column to the left and the figures to the right. */
function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(terminalText));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  return cells.map(
    (row) =>
      `  ${row.map((cell, at) => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]))).join('  ')}`,
  );
}
