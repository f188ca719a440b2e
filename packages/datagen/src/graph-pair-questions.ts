// Questions about what joins two named nodes.
import { namesOf, NO_QUESTION, type GraphAsker, type SolvedDraft, type TrueAnswer } from './graph-asker.js';
import { noting } from './graph-node-questions.js';
import { step } from './wording.js';

/** "Does Alice work at Acme?" */
export function linkQuestion(asker: GraphAsker): SolvedDraft {
  const { from, edge } = asker.link(['from', 'to']);
  const own = asker.survey.neighbours(from, 'forward', edge.type);
  const to = asker.chance(0.5)
    ? asker.link(['to'], (link) => link.edge.type === edge.type).to
    : asker.node(own);
  const [a, b] = [asker.named(from), asker.named(to)];
  const phrase = asker.say(
    '(<does> {a} {verb} {b}|<does> {a} {verb} {b}|does {a} have {edge} {b}|is {b} the {edge} of {a})',
    {
      ...asker.edgeSlots(edge.type),
      a: a.phrase,
      b: b.phrase,
    },
  );
  const steps = [...a.steps, step('follow', edge.type), ...b.steps, step('intersect')];
  return { phrase, form: 'any', steps, solve: () => own.includes(to) };
}

export function edgePropertyQuestion(asker: GraphAsker): SolvedDraft {
  const { links } = asker.pick(asker.survey.relations.filter(({ hasProperties }) => hasProperties));
  const { edge, from, to } = asker.pick(links, (link) => asker.mayName(link.from) && asker.mayName(link.to));
  const property = asker.pick([...(edge.properties?.keys() ?? [])]);
  const way = asker.chance(0.5) ? 'forward' : 'either';
  const ends = way === 'either' && asker.chance(0.5) ? [to, from] : [from, to];
  const [a, b] = ends.map((node) => asker.named(node));
  const { slots, said } = noting(asker, edge.type, to.kind);
  const span = way === 'forward' ? 'from {a} to {b}' : 'between {a} and {b}';
  const wording = `(<whatIs>|<tell>) the {property} (of the {edge}( edge| link|) |(of|on) the (edge|link|connection) ||)${span}`;
  const phrase = asker.say(
    way === 'forward' && asker.chance(0.25) ? '<whatIs> the {property} (of|for) {a} {verb} {b}' : wording,
    {
      ...slots,
      a: a.phrase,
      b: b.phrase,
      property: () => asker.spell('property', property),
    },
  );
  const steps = [
    ...a.steps,
    ...b.steps,
    step(way === 'forward' ? 'edgesFrom' : 'edgesBetween', said.type),
    step('values', property),
  ];
  const solve = (): TrueAnswer => {
    const joining = asker.survey.links(ends[0], way, said.type).filter(({ other }) => other === ends[1]);
    return [...new Set(joining.flatMap(({ link }) => link.edge.properties?.get(property) ?? []))];
  };
  return { phrase, form: 'one', steps, solve };
}

/** "From … to" follows the edges' direction, and "between … and" does not. */
export function pathQuestion(asker: GraphAsker): SolvedDraft {
  const { edge, from } = asker.link(['from']);
  const way = asker.chance(0.5) ? 'forward' : 'either';
  let to = from;
  for (let steps = asker.random.between(1, 4); steps > 0; steps--)
    to = asker.survey.stepFrom(to, way, edge.type, asker.random) ?? to;
  if (to === from || !asker.mayName(to)) throw NO_QUESTION;
  const [a, b] = [asker.named(from), asker.named(to)];
  const { slots, said } = noting(asker, edge.type, to.kind);
  const span = way === 'forward' ? 'from {a} to {b}' : 'between {a} and {b}';
  const isLength = asker.chance(0.5);
  const wording = isLength
    ? `(how many (steps|hops|edges) (are there|is it|)|(how long is|<whatIs> the length of) the shortest <path>) ${span}( {along}|)`
    : `((<whatIs>|<tell>) (the|a) |)(shortest (<path> ${span}( {along}|)|{edge} <path> ${span})|<path> ${span}( {along}|))`;
  const phrase = asker.say(wording, { ...slots, a: a.phrase, b: b.phrase });
  const steps = [...a.steps, ...b.steps, step(way === 'forward' ? 'pathFrom' : 'pathBetween', said.type)];
  const solve = (): TrueAnswer | undefined => {
    const { path, isOnly } = asker.survey.shortestPath(from, to, way, said.type);
    return isLength ? path.length - 1 : isOnly ? namesOf(path) : undefined;
  };
  return {
    phrase,
    form: isLength ? 'one' : 'set',
    steps: isLength ? [...steps, step('steps')] : steps,
    solve,
  };
}
