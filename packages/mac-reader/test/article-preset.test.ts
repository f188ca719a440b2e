import { generateClevr, propertyExamples } from '@edgewise/datagen';
import { createReaderTrainable, Reader, resolveReaderConfig } from '@edgewise/mac-reader';
import { train } from '@edgewise/training';
import { beforeAll, expect, test, vi } from 'vitest';

vi.setConfig({ testTimeout: 60_000 });

const config = resolveReaderConfig('article', { updates: 1000 });
const fresh = [
  ...generateClevr({ count: 300, types: ['StationProperty'], split: 'test', questionsPerGraph: 3 }),
];
const [{ graph }] = fresh;
const [station] = graph.nodes;
let reader: Reader;

beforeAll(async () => {
  const trainable = await createReaderTrainable({ config, exercises: propertyExamples({ count: 6000 }) });
  await train(trainable);
  reader = await Reader.load(trainable.model.save());
}, 60_000);

test('it reads the properties of unseen graphs', async () => {
  expect((await reader.evaluate(fresh)).accuracy).toBeGreaterThan(0.99);
});

test('its attention picks the name, the station and the column', async () => {
  const { explanation } = await reader
    .open(graph)
    .ask(`What music plays at ${station.name}?`, { explain: true });
  const [{ words, nodes, relations }] = explanation!.hops;
  expect(words.at(-1)).toBeGreaterThan(0.2);
  expect([nodes[0].id, relations[0].name]).toEqual([station.id, 'music']);
});

test.each([
  ['How clean is 70?', 'unknown-name'],
  ['How clean is Nowhere Park?', 'unknown-name'],
  ['How clean is Oakham?', 'unknown-name'],
  [`How clean is ${station.name} not?`, /unknown-name|unfamiliar/],
  [`Is ${station.name} clean?`, 'unfamiliar-question'],
])('%s is refused', async (question, reason) => {
  const nodes = [...graph.nodes, { ...station, id: 'new', name: 'Oakham' }];
  expect(await reader.open({ nodes, edges: [] }).ask(question)).toMatchObject({
    answer: null,
    reason: expect.stringMatching(reason),
  });
});

test('it will not train on other types', async () => {
  const exercises = [...generateClevr({ count: 1, types: ['HasCycle'] })];
  await expect(createReaderTrainable({ config, exercises })).rejects.toThrow(/cannot learn "HasCycle"/);
});
