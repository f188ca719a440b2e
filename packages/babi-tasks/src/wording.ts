// The words of the official files, which the generators write and the target graphs read.

export const MOVE: string[] = ['went back', 'went', 'moved', 'journeyed', 'travelled'];
export const TAKE: string[] = ['got', 'grabbed', 'took', 'picked up'];
export const DROP: string[] = ['dropped', 'left', 'discarded', 'put down'];
export const GIVE: string[] = ['gave', 'handed', 'passed'];
export const THEN: string[] = ['Then', 'After that', 'Afterwards', 'Following that'];

/** In order of time. */
export const TIMES: string[] = ['yesterday', 'this morning', 'this afternoon', 'this evening'];

export const SPECIES: { one: string; many: string }[] = [
  { one: 'mouse', many: 'mice' },
  { one: 'wolf', many: 'wolves' },
  { one: 'cat', many: 'cats' },
  { one: 'sheep', many: 'sheep' },
];

const anyOf = (words: string[]): string => `(?:${words.join('|')})`;

/** Parts of patterns. Each group is a name. */
export const PATTERN = {
  name: '(\\S+)',
  moves: `${anyOf(MOVE)} to the (\\S+)`,
  takes: `${anyOf(TAKE)} the (\\S+)(?: there)?`,
  drops: `${anyOf(DROP)} the (\\S+)(?: there)?`,
  gives: `${anyOf(GIVE)} the (\\S+) to (\\S+)`,
  afterwards: anyOf(THEN),
  time: `(${TIMES.join('|')})`,
} as const;
