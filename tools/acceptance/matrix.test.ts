import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { appCli } from '../run-cli.js';
import { checkout } from '../shared-data.js';

const { path } = appCli('table');
const matrix = (...args: string[]) => spawnSync('.github/matrix', args, { cwd: checkout, encoding: 'utf8' });

test(
  'two shards and a merge cover the matrix, and untrained models fail its floors',
  { timeout: 1_800_000 },
  () => {
    for (const shard of ['1', '2']) {
      const { status, stderr } = matrix(
        'shard',
        `${shard}/2`,
        path(shard),
        '--examples',
        '100',
        '--set',
        'updates=2',
      );
      expect(status, stderr).toBe(0);
    }
    const { status, stderr } = matrix('merge', path('report'), path('1'), path('2'));
    expect(JSON.parse(readFileSync(path('report/results.json'), 'utf8')).runs).toHaveLength(24);
    expect(status).toBe(1);
    expect(stderr).toContain('below the floor');
    expect(stderr).not.toContain('no result');
  },
);
