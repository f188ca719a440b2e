// npm run bench -- [PATTERN...] [--list] [--write]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkout, hasShared } from '../shared-data.js';
import { measure, python, type Result } from './measure.js';
import { hardware, HEADER, missedTargets, tableLine, updatePage } from './report.js';
import type { Row } from './row.js';
import { ROWS } from './rows.js';

async function bench(rows: Row[], write: boolean): Promise<void> {
  if (!hasShared)
    console.error('The shared data is absent, so the rows that read it and PyTorch are skipped.');
  else if (!python) console.error('PyTorch is skipped. Set EDGEWISE_PYTHON to a Python that has it.');
  const folder = mkdtempSync(join(tmpdir(), 'edgewise-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  process.chdir(folder);

  console.log(`${hardware()}\n\n${HEADER}`);
  const results: Result[] = [];
  for (const row of rows.filter(({ needsShared }) => hasShared || !needsShared)) {
    results.push(await measure(row));
    console.log(tableLine(results.at(-1)!));
  }
  if (write) await updatePage(join(checkout, 'docs/speed.md'), results);
  const misses = missedTargets(results);
  console.log(
    misses.length > 0
      ? `\nMissed targets:\n${misses.join('\n')}`
      : '\nEvery target that was measured is met.',
  );
  if (misses.length > 0) process.exitCode = 1;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: 'boolean' }, write: { type: 'boolean' } },
});
const pattern = new RegExp(positionals.join('|'), 'i');
const chosen = ROWS.filter((row) => pattern.test(row.name));
if (chosen.length === 0) {
  console.error('No row has such a name. --list shows them.');
  process.exitCode = 2;
} else if (values.list) {
  console.log(chosen.map((row) => row.name).join('\n'));
} else {
  await bench(chosen, values.write ?? false);
}
