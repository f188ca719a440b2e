// A made-up issue tracker, standing in for a log of your own: each event comes with its edits.
import { Random } from '@edgewise/core';

/** A story of `events` events among at most `mostOpen` open tickets. Every seed has its own names. */
export function ticketLog({ events, seed, mostOpen = 30, questions = true }) {
  const random = new Random(seed);
  const people = Array.from({ length: random.between(2, 8) }, (_, i) => `user${seed}.${i}@example.org`);
  const assignees = new Map();
  const steps = [];
  for (let event = 0; event < events; event++) {
    const [ticket, other] = random.sample(assignees.keys(), 2);
    const who = random.pick(people);
    const person = { id: who, kind: 'person', name: who };
    const action = random.pick([
      'open',
      'open',
      'open',
      'assign',
      'assign',
      'assign',
      'block',
      'block',
      'close',
    ]);
    if (!other || (action === 'open' && assignees.size < mostOpen)) {
      const id = `T${seed}-${event}`;
      assignees.set(id, undefined);
      const add = {
        nodes: [{ id, kind: 'ticket', name: id }, person],
        edges: [{ from: id, to: who, type: 'reporter' }],
      };
      steps.push({ text: `${who} opened ${id}`, add });
    } else if (action === 'assign') {
      const edgesTo = (to) => (to ? [{ from: ticket, to, type: 'assignee' }] : []);
      const remove = { edges: edgesTo(assignees.get(ticket)) };
      assignees.set(ticket, who);
      steps.push({
        text: `${ticket} was assigned to ${who}`,
        remove,
        add: { nodes: [person], edges: edgesTo(who) },
      });
    } else if (action === 'block') {
      steps.push({
        text: `${ticket} is blocked by ${other}`,
        add: { edges: [{ from: ticket, to: other, type: 'waits' }] },
      });
    } else {
      assignees.delete(ticket);
      steps.push({ text: `${ticket} was closed`, remove: { nodes: [ticket] } });
    }
    if (questions && random.chance(0.25)) {
      const asked = random.pick([...assignees.keys()]);
      steps.push({ question: `Who works on ${asked}?`, answer: assignees.get(asked) ?? 'nobody' });
    }
  }
  return { steps };
}
