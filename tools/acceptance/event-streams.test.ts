// The ticket model of docs/own-stories.md, on long streams and on a large graph.
import { enableRelaxedSimd } from '@edgewise/app-kit';
import { createGgtnnTrainable } from '@edgewise/ggtnn';
import { train } from '@edgewise/training';
import { beforeAll, expect, test } from 'vitest';
import { ticketLog } from '../../examples/ticket-log.js';

let model;
beforeAll(async () => {
  enableRelaxedSimd();
  const stories = Array.from({ length: 500 }, (_, seed) => ticketLog({ events: 20, seed }));
  const trainable = await createGgtnnTrainable({ stories });
  await train(trainable);
  ({ model } = trainable);
}, 300_000);

test('with 10,000 live nodes an event takes at most 50 ms', async () => {
  const [people, tickets] = [200, 9800];
  const person = (i) => `p${i % people}@example.org`;
  const named = (kind, name) => ({ id: name, kind, name });
  const nodes = Array.from({ length: people }, (_, i) => named('person', person(i)));
  const edges = [];
  for (let i = 0; i < tickets; i++) {
    nodes.push(named('ticket', `T-${i}`));
    edges.push({ from: `T-${i}`, to: person(i), type: 'reporter' });
    if (i % 2 === 1) edges.push({ from: `T-${i}`, to: person(7 * i), type: 'assignee' });
    if (i % 3 === 1) edges.push({ from: `T-${i}`, to: `T-${i - 1}`, type: 'waits' });
  }
  const tracker = model.track({ nodes, edges });
  const times = [];
  for (let i = 0; i < 30; i++) {
    for (const [text, edits] of [
      [`${person(i)} opened N-${i}`, 2],
      [`N-${i} was assigned to ${person(i + 1)}`, 1],
      [`N-${i} is blocked by T-${i + 100}`, 1],
      [`T-${i} was closed`, 1],
    ]) {
      const began = performance.now();
      const { add, remove } = await tracker.read(text);
      times.push(performance.now() - began);
      expect([add.nodes, add.edges, remove.nodes, remove.edges].flat().length).toBe(edits);
    }
    expect((await tracker.ask(`Who works on N-${i}?`)).answer).toBe(person(i + 1));
  }
  times.sort((a, b) => a - b);
  console.log(`median ${times[60].toFixed(1)} ms, 95th percentile ${times[114].toFixed(1)} ms`);
  expect(times[114]).toBeLessThanOrEqual(50);
}, 300_000);

test('at least 99% of streams of 10,000 events with unseen names stay exact', async () => {
  let exact = 0;
  for (let first = 10_000; first < 10_100; first += 25) {
    const streams = Array.from({ length: 25 }, (_, i) =>
      ticketLog({ events: 10_000, seed: first + i, questions: false }),
    );
    exact += streams.length - (await model.evaluate(streams)).graphs.failures.length;
  }
  console.log(`${exact} of 100 streams are exact`);
  expect(exact).toBeGreaterThanOrEqual(99);
}, 1_200_000);
