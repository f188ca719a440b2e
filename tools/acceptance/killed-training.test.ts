import { existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '@edgewise/core';
import { decodeModel } from '@edgewise/nn';
import { expect, test } from 'vitest';
import { appCli, finished } from '../run-cli.js';

const cli = appCli('cli');
const UPDATES = 8000;
const training = (out: string) =>
  `train babi --task 2 --threads 2 --batch 16 --updates ${UPDATES} --resume --out ${out}`.split(' ');

function savedUpdate() {
  const path = cli.path('killed.checkpoint');
  return existsSync(path) ? decodeModel(readFileSync(path)).training!.updates : 0;
}

async function newFile(pattern: RegExp, ended: Promise<unknown>) {
  const watcher = watch(cli.folder);
  const appears = (name: string) => pattern.test(name) && existsSync(cli.path(name));
  await Promise.race([
    ended,
    new Promise((resolve) => watcher.on('change', (_, name) => appears(String(name)) && resolve(name))),
  ]);
  watcher.close();
}

test(
  'killed at 50 random moments and resumed each time, a run ends with the same weights',
  { timeout: 1_200_000 },
  async () => {
    expect((await cli.run(training('whole'))).status).toBe(0);

    const random = new Random(1);
    const saved = [0];
    for (let kill = 0; kill < 50; kill++) {
      const child = cli.start(training('killed'));
      const ended = finished(child);
      const stride = Math.max(...saved.map((update, i) => update - (saved[i - 1] ?? 0)));
      // Near the end, kills come too soon for another checkpoint, so that the run lasts for all fifty.
      const phase = saved.at(-1)! + 3 * stride > UPDATES ? 0 : kill % 3;
      // Blind moments would almost all fall in start-up or between writes, so some wait for a write to begin or end.
      if (phase === 1) await newFile(/^killed\.checkpoint\..*partial$/, ended);
      if (phase === 2) await newFile(/^killed\.checkpoint$/, ended);
      await sleep(random.below(phase === 1 ? 3 : 1500));
      child.kill('SIGKILL');
      const { status, stderr } = await ended;
      expect(status, stderr).toBeNull();
      saved.push(savedUpdate());
    }

    expect(saved).toEqual(saved.toSorted((a, b) => a - b));
    expect(new Set(saved).size).toBeGreaterThan(3);
    expect((await cli.run(training('killed'))).status).toBe(0);
    expect(readFileSync(cli.path('killed')).equals(readFileSync(cli.path('whole')))).toBe(true);
    expect(readdirSync(cli.folder).sort()).toEqual(['killed', 'whole']);
    console.log(`The run resumed from ${new Set(saved).size} different updates.`);
  },
);
