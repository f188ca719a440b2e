// Questions about one named node.
import { spokenName, type PropertyNode } from '@edgewise/graph-encoding';
import {
  namesOf,
  NO_QUESTION,
  type GraphAsker,
  type SolvedDraft,
  type Subject,
  type TrueAnswer,
} from './graph-asker.js';
import { propertyClause } from './graph-clauses.js';
import { extreme, orderedColumn } from './graph-set-questions.js';
import type { Way } from './graph-survey.js';
import { step, type Phrase, type Slots } from './wording.js';

const PROPERTY_WORDINGS = `
  <whatIs> the {property} of {name}
  <whatIs> the {property} of {name}
  (what|who|when|where|which) <is> the {property} (of|for) {name}
  (<whatIs>|<tell>|when is|who is) {name}'s {property}
  <tell> the {property} (of|for) {name}
  <which> {property} (does|did) {name} have
  <which> {property} <is> {name}( in|)
  ({property} (of|for) {name}|{name}('s|) {property})`;

const NEIGHBOUR_WORDINGS: Record<Way, Record<'set' | 'count', string>> = {
  forward: {
    set: `
      (what|who|where) is the {edge} of {name}
      (who|what|whom|where) <does> {name} {verb}
      <which> ({kind}|{kinds}) <does> {name} {verb}
      ((what|who) <is>|<list>) the ({edge}|{edges}) (of|for) {name}
      ((what|who) <is>|list|show) {name}'s ({edge}|{edges})
      {name} (|is ){verb} (who|whom|what|<which> {kind}|<which> {kinds})
      (<who>|<which> {kind}|<which> {kinds}) <is> {verb} by {name}
      <list> {kinds} (that |){name} {verb}
      <which> ({edge}|{edges}) does {name} have
      (what are the|<list>) outgoing {edge} <neighbours> of {name}`,
    count: `
      how many {kinds} <does> {name} {verb}
      how many ({edges}|outgoing {edge} <neighbours>) does {name} have
      <count> ({edges} of {name}|{kinds} that {name} {verb})
      how many ({kinds} |)<is> {verb} by {name}`,
  },
  back: {
    set: `
      <which> {kinds} have {edge} {name}
      <who> (|||<is> ){verb} {name}
      <which> ({kind}|{kinds}) (|||<is> ){verb} {name}
      (<who> has|<which> {kind} has|<which> {kinds} have) ({edge} {name}|{name} as (their |its |a |){edge})
      (<who>|whom|<which> {kind}|<which> {kinds}) <is> {name} {verb} by
      whose {edge} is {name}
      (what are the|<list>) incoming {edge} <neighbours> of {name}`,
    count: `
      how many {kinds} (|||<is> ){verb} {name}
      how many (|{kinds} )have {edge} {name}
      how many incoming {edge} <neighbours> does {name} have
      how many {verb} {name}`,
  },
  either: {
    set: `
      (what are the|who are the|<list>) {edge} <neighbours> of {name}
      (what are the|who are the|<list>) <neighbours> of {name}( {along}|)
      (what are|who are|list) {name}'s <neighbours>
      (<who> is|<which> (nodes|{kinds}) are|<which> {kind} is) (connected|linked|related) to {name}( {along}||)
      (<who>|<which> {kinds}) is {name} (connected|linked|related) to( {along}||)`,
    count: `
      how many <neighbours> does {name} have( {along}||)
      how many ({edge} <neighbours>|connections) does {name} have
      how many (nodes|{kinds}) are (connected|linked|related) to {name}( {along}||)
      <count> <neighbours> of {name}`,
  },
};

/** Only for the questions that are shown to people. Lessons need not be good English. */
const READS_AS_VERB = /(?: (?:at|by|for|from|in|of|on|to|with)|s|ed)$/;
const VERB_WORDINGS: Partial<Record<Way, string>> = {
  forward: '{name} {verb} which {kind}',
  back: 'which {kind} {verb} {name}',
};

const ALONG = '(along|via|by|through|using) {edge}( edges| links||)';
const HOPS = { forward: 'follow', back: 'followBack', either: 'neighbours' } as const;

/** Fills slots that note whether the wording, as it came out, named the kind and the edge type. */
export function noting(
  asker: GraphAsker,
  type: string,
  kind: string,
): { slots: Slots; said: { type?: string; kind?: string } } {
  const said: { type?: string; kind?: string } = {};
  const note = (slots: Slots, what: 'type' | 'kind', name: string): [string, () => Phrase][] =>
    Object.entries(slots).map(([slot, fill]) => [
      slot,
      () => {
        said[what] = name;
        return typeof fill === 'function' ? fill() : fill;
      },
    ]);
  const edges = { ...asker.edgeSlots(type), along: () => asker.say(ALONG, asker.edgeSlots(type)) };
  return {
    slots: Object.fromEntries([...note(edges, 'type', type), ...note(asker.kindSlots(kind), 'kind', kind)]),
    said,
  };
}

export function propertyQuestion(asker: GraphAsker): SolvedDraft {
  const column = asker.column();
  const node = asker.node(column.nodes);
  return readOf(asker, asker.named(node), column.property, column.type, () => [node]);
}

/** "What is the city of Alice's manager?", "What is the age of the employee with the highest salary?" */
export function relativeQuestion(asker: GraphAsker): SolvedDraft {
  if (asker.chance(0.25)) {
    const ordered = orderedColumn(asker);
    const ranking = extreme(asker, ordered);
    const { property, type } = asker.column((column) => column.kind === ordered.kind && column !== ordered);
    const phrase = asker.say('the {kind} with the {most} {property}', {
      ...asker.kindSlots(ordered.kind),
      ...ranking.slots,
    });
    const subject = { phrase, steps: [step('every', ordered.kind), ranking.step] };
    return readOf(asker, subject, property, type, () => ranking.among(asker.survey.kinds.get(ordered.kind)!));
  }
  const way = asker.chance(0.3) ? 'back' : 'forward';
  const link = asker.link([way === 'back' ? 'to' : 'from']);
  const [near, far] = way === 'back' ? [link.to, link.from] : [link.from, link.to];
  const { property, type } = asker.column(({ kind }) => kind === far.kind);
  const named = asker.named(near);
  const { slots, said } = noting(asker, link.edge.type, far.kind);
  const wording =
    way === 'back'
      ? 'the {kind} (that|who) {verb} {name}'
      : "(the {edge} of {name}|{name}'s {edge}|the {kind} (that |){name} {verb})";
  const phrase = asker.say(wording, { ...slots, name: named.phrase });
  const steps = [
    ...named.steps,
    step(HOPS[way], link.edge.type),
    ...(said.kind ? [step('ofKind', far.kind)] : []),
  ];
  const find = (): PropertyNode[] =>
    asker.survey.neighbours(near, way, link.edge.type).filter(({ kind }) => kind === (said.kind ?? kind));
  return readOf(asker, { phrase, steps }, property, type, find);
}

function readOf(
  asker: GraphAsker,
  subject: Subject,
  property: string,
  type: string,
  find: () => PropertyNode[],
): SolvedDraft {
  const special = {
    boolean: '(is {name} (a |||){property}|does {name} have {property})',
    date: 'when <is> {name} {property}',
  }[type];
  const phrase = asker.say(special && asker.chance(0.3) ? special : PROPERTY_WORDINGS, {
    name: subject.phrase,
    property: () => asker.spell('property', property),
  });
  const solve = (): TrueAnswer | undefined =>
    find().length === 1 ? find()[0].properties.get(property) : undefined;
  return { phrase, form: 'one', steps: [...subject.steps, step('read', property)], solve };
}

/** "Does Alice have age over 30?" */
export function checkQuestion(asker: GraphAsker): SolvedDraft {
  const column = asker.column();
  const node = asker.node(column.nodes);
  const clause = propertyClause(
    asker,
    column,
    asker.chance(0.4) ? 'compared' : 'equal',
    asker.chance(0.5) ? node : undefined,
  );
  if (!clause.feature) throw NO_QUESTION;
  const { phrase: name, steps } = asker.named(node);
  const phrase = asker.say('does {name} have {feature}', { name, feature: clause.feature });
  return { phrase, form: 'any', steps: [...steps, ...clause.steps], solve: () => clause.holds(node) };
}

export function neighbourQuestion(asker: GraphAsker, way: Way, form: 'set' | 'count'): SolvedDraft {
  const isBack = way === 'back' || (way === 'either' && asker.chance(0.5));
  const link = asker.link([isBack ? 'to' : 'from']);
  const [near, far] = isBack ? [link.to, link.from] : [link.from, link.to];
  const subject = asker.named(near);
  const { slots, said } = noting(asker, link.edge.type, far.kind);
  // "works at" also answers "Where does Alice work?"
  const verb = /^(.+) (?:at|in)$/.exec(asker.spell('edge', link.edge.type, 'verbs'))?.[1];
  const isWhere = way === 'forward' && form === 'set' && verb !== undefined && asker.chance(0.2);
  if (isWhere) said.type = link.edge.type;
  const readable =
    asker.plainly && READS_AS_VERB.test(spokenName(link.edge.type)) ? VERB_WORDINGS[way] : undefined;
  const wordings = isWhere ? 'where <does> {name} {head}' : (readable ?? NEIGHBOUR_WORDINGS[way][form]);
  const phrase = asker.say(wordings, { ...slots, name: subject.phrase, head: verb ?? '' });
  const steps = [
    ...subject.steps,
    step(HOPS[way], said.type),
    ...(said.kind ? [step('ofKind', said.kind)] : []),
  ];
  const solve = (): TrueAnswer => {
    const found = asker.survey
      .neighbours(near, way, said.type)
      .filter(({ kind }) => kind === (said.kind ?? kind));
    return form === 'count' ? found.length : namesOf(found);
  };
  const isOne = form === 'set' && way === 'forward' && asker.survey.isFunctional(way, link.edge.type);
  return { phrase, form: isOne ? 'one' : form, steps, solve };
}

/** "Which employees are in Sales?" names no edge type. It is clear only where one type joins the two kinds. */
export function kindQuestion(asker: GraphAsker): SolvedDraft {
  const isBack = asker.chance(0.5);
  const link = asker.link([isBack ? 'to' : 'from']);
  const [near, far] = isBack ? [link.to, link.from] : [link.from, link.to];
  const isCount = asker.chance(0.4);
  const subject = asker.named(near);
  const wordings = isCount
    ? 'how many {kinds} (does {name} have|are (there |)(in|at|on) {name})'
    : '(<which> {kinds} (does {name} have|are (in|at|on) {name})|<which> ({kind}|{kinds}) is {name} (in|at|on))';
  const phrase = asker.say(wordings, { ...asker.kindSlots(far.kind), name: subject.phrase });
  const joining = asker.survey.relations.filter(
    ({ links: [{ from, to }] }) =>
      [from.kind, to.kind].sort().join('\0') === [near.kind, far.kind].sort().join('\0'),
  );
  if (joining.length > 1 || near.kind === far.kind)
    return { phrase, form: 'refusal', steps: [], solve: () => undefined };
  const found = (): PropertyNode[] =>
    asker.survey.neighbours(near, 'either').filter(({ kind }) => kind === far.kind);
  // Where the wording happens to name the edge type, it must mean the same hops as the wordings that set out to.
  const type = spokenName(link.edge.type);
  const along = step(isBack ? 'followBack' : 'follow', link.edge.type);
  const isNamesake = !isBack && type === spokenName(far.kind);
  const hop = isNamesake || ['in', 'at', 'on', 'has'].includes(type) ? along : step('neighbours');
  const steps = [...subject.steps, hop, ...(isNamesake ? [] : [step('ofKind', far.kind)])];
  const isOne = hop === along && !isBack && asker.survey.isFunctional('forward', link.edge.type);
  return {
    phrase,
    form: isCount ? 'count' : isOne ? 'one' : 'set',
    steps,
    solve: () => (isCount ? found().length : namesOf(found())),
  };
}

export function existenceQuestion(asker: GraphAsker): SolvedDraft {
  const kinds = [...asker.survey.kinds.keys()];
  const node = asker.node(asker.survey.kinds.get(asker.pick(kinds))!);
  const kind = asker.chance(0.3) ? asker.pick(kinds) : node.kind;
  const name = { text: node.name };
  const phrase = asker.say(
    `is there (a|an|any) {kind} (called|named) {name}
     does (a|an|the) {kind} (called |named |){name} exist
     is {name} (a|an) {kind}`,
    { ...asker.kindSlots(kind), name },
  );
  return { phrase, form: 'any', steps: [step('lookUp', kind, name)], solve: () => kind === node.kind };
}
