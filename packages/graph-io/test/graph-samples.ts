// Small files of each graph format, for the quick tests and for the long fuzzing in tools/acceptance.
import { generateClevr } from '@edgewise/datagen';
import { formatExamples, parseExamples, parseGraph, parseYaml } from '@edgewise/graph-io';

export const PEOPLE =
  'id:ID,name,born:int,height,active,joined,:LABEL\n007,"Bond, James",1968,1.83,true,2020-01-31,Agent\n9007199254740993,No,,1.7,false,,Doctor\n';
export const KNOWS = ':START_ID,:END_ID,:TYPE,since:int\n007,9007199254740993,KNOWS,1962\n';

export const STAFF = 'id,name,boss,team,pay\n1,Ada,NULL,1,10.5\n2,null,1,1,NULL\n';
export const TEAMS = 'id,title\n1,__proto__\n';
export const REVIEWS = 'author,subject,team,score\n1,2,1,4\n';
export const MANIFEST = `missing: NULL
nodes:
  - { file: staff.csv, kind: person, id: id, references: { boss: person, team: team }, rename: { boss: reports_to }, aliases: { Ada: [007] } }
  - { file: teams.csv, kind: team, id: id, name: title }
edges:
  - file: reviews.csv
    type: reviewed
    from: author
    to: subject
    undirected: True
    references: { author: person, subject: person, team: team }
`;

export const GRAPHOLOGY = `{"options": {"type": "mixed"},
"nodes": [{"key": 9007199254740993, "attributes": {"name": "null", "kind": "a", "__proto__": 1.5}}, {"key": "007"}],
"edges": [{"source": "007", "target": 9007199254740993, "undirected": true, "attributes": {"type": "t"}}]}`;

export const filesOf = (texts: Record<string, string>) =>
  Object.entries(texts).map(([name, text]) => ({ name, text }));
export const withManifest = (changed: Record<string, string>) =>
  parseGraph(
    filesOf({
      'graph.yaml': MANIFEST,
      'staff.csv': STAFF,
      'teams.csv': TEAMS,
      'reviews.csv': REVIEWS,
      ...changed,
    }),
  );

const clevr = (format: 'yaml' | 'jsonl') =>
  [...formatExamples(generateClevr({ count: 1, types: ['Nearest'] }), format)].join('');

/** Each parser, with a text that it reads. */
export const PARSERS: [name: string, sample: string, parse: (text: string) => unknown][] = [
  ['YAML', `a: &a [1, {b: "c"}]\nd: *a\ne: |\n  f\n`, (text) => parseYaml(text)],
  ['CLEVR YAML', clevr('yaml'), (text) => parseExamples(text)],
  ['CLEVR JSON Lines', clevr('jsonl'), (text) => parseExamples(text)],
  ['graphology', GRAPHOLOGY, (text) => parseGraph(filesOf({ 'g.json': text }))],
  ['Neo4j nodes', PEOPLE, (text) => parseGraph(filesOf({ 'people.csv': text, 'knows.csv': KNOWS }))],
  ['Neo4j edges', KNOWS, (text) => parseGraph(filesOf({ 'people.csv': PEOPLE, 'knows.csv': text }))],
  ['a manifest', MANIFEST, (text) => withManifest({ 'graph.yaml': text })],
  ["a manifest's table", STAFF, (text) => withManifest({ 'staff.csv': text })],
  [
    'tables with no manifest',
    STAFF,
    (text) => parseGraph(filesOf({ 'staff.csv': text, 'teams.csv': TEAMS })),
  ],
];

/** True for a result or an input error. Any other error is thrown. */
export function endsCleanly(parse: (text: string) => unknown) {
  return (text: string) => {
    try {
      parse(text);
    } catch (error) {
      if ((error as Error).name !== 'InputError') throw error;
    }
    return true;
  };
}
