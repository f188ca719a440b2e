import { checkStory, isQuestion, type Graph, type Statement } from '@edgewise/graph-encoding';
import { findBabiFile, readStories } from '@edgewise/graph-io/node';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../../tools/shared-data.js';
import { generateBabi, TASKS, withTargetGraphs } from '../src/index.js';

function graphAfter(task: number, sentences: string) {
  const [{ steps }] = withTargetGraphs(task, [{ steps: sentences.split('. ').map((text) => ({ text })) }]);
  return (steps.at(-1) as Statement).graph!;
}
const edgesOf = ({ edges }: Graph) =>
  edges
    .map(({ from, type, to }) => `${from} ${type} ${to}`)
    .sort()
    .join(', ');

test.each([
  [1, 'Mary went to the office. MARY went back to the garden', 'mary in garden'],
  [
    2,
    'Zoë got the key there. Zoë moved to the attic. Zoë left the key. Zoë went to the shed',
    'key in attic, zoë in shed',
  ],
  [
    3,
    'Al went to the a. Al took the key. Al went to the b',
    'al has key, al in b, visit#0 from a, visit#0 of key, visit#0 to b',
  ],
  [4, 'The a is south of the b. The c is east of the b', 'b above a, b left c'],
  [5, 'Al gave the key to Bo', 'gift#0 giver al, gift#0 taker bo, gift#0 what key'],
  [7, 'Al got the key. Bo got the cup. Bo passed the cup to Al', 'al has cup, al has key, cup newer key'],
  [9, 'Al is in the a. Al is no longer in the a', 'al not a'],
  [10, 'Al went to the c. Al is either in the a or the b', 'al maybe a, al maybe b'],
  [
    13,
    'Cy and Al went to the c. Al and Bo went to the a. Then they moved to the b',
    'al in b, al subject al, bo in b, bo subject bo, cy in c',
  ],
  [14, 'This morning Al went to the a. Al went to the b yesterday', 'al morning a, al yesterday b'],
  [15, 'Mice are afraid of wolves. Al is a mouse', 'al is mouse#0, mouse#0 fears wolf#0'],
  [16, 'Al is a frog. Al is green. Bo is a frog', 'al colour green, al is frog, bo is frog, bo newer al'],
  [
    18,
    'The big box is bigger than the b. The c fits inside the b',
    'b bigger c, big box bigger b, big box bigger c',
  ],
  [20, 'Al is tired. Al went to the bedroom', 'al feels tired#0'],
])('task %i: %s', (task, sentences, edges) => {
  expect(edgesOf(graphAfter(task, sentences))).toBe(edges);
});

test('every entity is a node, named as it was first written', () => {
  expect(graphAfter(6, 'Mary got the Milk there. mary went to the office').nodes).toEqual([
    { id: 'mary', kind: 'person', name: 'Mary' },
    { id: 'milk', kind: 'object', name: 'Milk' },
    { id: 'office', kind: 'room', name: 'office' },
  ]);
});

test("another task's sentence is refused at its line", () => {
  const story = { file: 'qa.txt', steps: [{ text: 'Lily is a frog.', line: 7 }] };
  expect(() => withTargetGraphs(1, [story])).toThrow(/^qa\.txt:7: .*task 1/);
});

describe.each(TASKS.map(({ number }) => number))('task %i', (task) => {
  test('a graph depends on neither the questions nor the later sentences', () => {
    for (const story of generateBabi(task, { examples: 20 })) {
      checkStory(story);
      const told = story.steps.filter((step) => !isQuestion(step)).slice(0, -1) as Statement[];
      expect(withTargetGraphs(task, [{ steps: told.map(({ text }) => ({ text })) }])[0].steps).toEqual(told);
    }
  });

  test.skipIf(!hasShared)(
    'graph and question settle each official answer (skipped without the shared data)',
    async () => {
      const stories = withTargetGraphs(
        task,
        await readStories(await findBabiFile(shared('data/babi/en'), task, 'train')),
      );
      const answers = new Map<string, Set<string>>();
      for (const { steps } of stories) {
        let graph: Graph;
        for (const step of steps) {
          if (!isQuestion(step)) graph = step.graph!;
          else {
            const key = `${edgesOf(graph!)} ${step.question}`;
            answers.set(key, (answers.get(key) ?? new Set()).add([step.answer!].flat().sort().join()));
          }
        }
      }
      expect([...answers].filter(([, given]) => given.size > 1)).toEqual([]);
    },
  );
});
