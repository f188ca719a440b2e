import { InputError, quote } from '@edgewise/core';
import {
  atStep,
  isQuestion,
  targetChanges,
  type Answer,
  type Changes,
  type GraphEdge,
  type GraphNode,
  type Sentence,
  type Story,
} from '@edgewise/graph-encoding';
import type { EdgeTargets } from './edge-labels.js';
import type { Network } from './network.js';
import { listedNode, NodeList, withoutNodes, type ListedNode } from './node-list.js';
import type { AnswerTarget } from './output.js';
import { absentKinds, range, sceneOf, type Growth, type Scene } from './scene.js';
import { asModelled } from './schema.js';
import { endsOf } from './survey-graphs.js';

/** A token that may stand for a node, and that node's kind, or -1. */
export interface MentionTarget {
  position: number;
  kind: number;
  /** The node was there before this sentence. */
  old: boolean;
}

interface Example {
  scene: Scene;
  sentence: Sentence;
  /** Each node's place in the scene of the statement before, or -1. */
  carry: number[];
  story: Story;
  /** Its place among the story's steps. */
  index: number;
}

/** A statement under teacher forcing. Its scene has the old nodes and those that mentions add; `growth` follows them. */
export interface StepExample extends Example, EdgeTargets {
  mentions: MentionTarget[];
  growth: Growth;
}

export interface QuestionExample extends Example, AnswerTarget {
  /** How many statements come before it. */
  after: number;
}

export interface StoryExample {
  steps: StepExample[];
  questions: QuestionExample[];
}

/** A story's target graph, in numbers, as its statements change it. */
class TargetWalk {
  private nodes = new NodeList();
  private edges: readonly number[] = [];
  private carry: number[];

  constructor(
    private readonly network: Network,
    private readonly story: Story,
  ) {
    const { nodes = [], edges = [] } = story.initial ?? {};
    this.nodes = new NodeList(nodes.map((node) => this.listed(node)));
    this.edges = this.triples(edges, this.nodes);
    this.carry = nodes.map(() => -1);
  }

  question(index: number, text: string, answer: Answer, after: number): QuestionExample {
    const { nodes, edges, carry, story } = this;
    const sentence = this.network.vocabulary.parse(text, nodes.named);
    const { pointable } = nodes;
    const keys = pointable.map((node) => nodes.items[node].key!);
    const scene = sceneOf({ kinds: nodes.kinds, edges }, sentence, nodes.named);
    return {
      scene,
      sentence,
      carry,
      story,
      index,
      after,
      pointable,
      right: this.network.output!.mark(answer, keys),
    };
  }

  statement(index: number, text: string, { add, remove }: Changes): StepExample {
    const oldCount = this.nodes.items.length;
    const fresh = add.nodes.map((node) => this.listed(node));
    const named = this.nodes.with(fresh.filter(({ key }) => key));
    const sentence = this.network.vocabulary.parse(text, named.named);
    for (const node of named.items.slice(oldCount)) checkName(node, sentence, named);
    const spelled = this.spelledKinds(sentence, fresh);
    const present = named.with([...new Set(spelled.flatMap(({ node }) => node ?? []))]);
    const unnamed = fresh.filter((node) => !node.key && !spelled.some((word) => word.node === node));

    const grown = present.with(unnamed);
    const added = this.triples(add.edges, grown);
    const cleared = findEdges(this.edges, this.triples(remove.edges, grown));
    const removed = remove.nodes.map((id) => this.nodes.indexOf(id));
    const example: StepExample = {
      scene: sceneOf({ kinds: present.kinds, edges: this.edges }, sentence, present.named),
      sentence,
      carry: this.carry.concat(present.kinds.slice(oldCount).fill(-1)),
      story: this.story,
      index,
      mentions: sentence.mentions
        .map(({ key, position }) => {
          const [node] = present.named.get(key) ?? [];
          return { position, kind: present.kinds[node] ?? -1, old: node < oldCount };
        })
        .concat(spelled.map(({ position, node }) => ({ position, kind: node?.kind ?? -1, old: false }))),
      growth: {
        kinds: unnamed.map(({ kind }) => kind),
        anchors: unnamed.map((node) => this.anchorOf(node, add.edges, grown)),
      },
      added,
      cleared,
      removed,
    };

    const gone = new Set(cleared);
    const kept = gone.size > 0 ? this.edges.filter((_, i) => !gone.has(Math.floor(i / 3))) : this.edges;
    const left = withoutNodes(grown, added.length > 0 ? kept.concat(added) : kept, removed);
    this.carry = left.keep(range(present.items.length).concat(unnamed.map(() => -1)), 'nodes');
    [this.nodes, this.edges] = [left.nodes, left.edges];
    return example;
  }

  /** Each word for a kind that the graph lacks, with the new node that it stands for, if any. */
  private spelledKinds(sentence: Sentence, fresh: ListedNode[]): { position: number; node?: ListedNode }[] {
    const { config, schema } = this.network;
    return (config.names === 'open' ? absentKinds(sentence, this.nodes.kinds) : []).map(
      ({ position, kind }) => {
        const anchored = schema.anchors.some((anchor) => anchor.kind === kind);
        return { position, node: fresh.find((node) => !anchored && !node.key && node.kind === kind) };
      },
    );
  }

  private listed(node: GraphNode): ListedNode {
    return listedNode(
      node.id,
      this.network.vocabulary.kindOf(node),
      asModelled(node, this.network.config).name,
    );
  }

  private triples(edges: GraphEdge[], nodes: NodeList): number[] {
    const { vocabulary } = this.network;
    return edges.flatMap(({ from, to, type }) => [
      nodes.indexOf(from),
      nodes.indexOf(to),
      vocabulary.edgeTypeOf(type),
    ]);
  }

  private anchorOf(node: ListedNode, edges: GraphEdge[], nodes: NodeList): number {
    const { anchors, edgeTypes } = this.network.schema;
    const anchor = anchors.find(({ kind }) => kind === node.kind);
    return anchor ? nodes.indexOf(endsOf(node.id, edges, edgeTypes[anchor.type], anchor.outgoing)[0]) : -1;
  }
}

/** An open name is copied from the text, and is all that links later sentences to its node. */
function checkName({ name, key }: ListedNode, sentence: Sentence, nodes: NodeList): void {
  if (!sentence.mentions.some((mention) => mention.key === key)) {
    throw new InputError(
      `This sentence adds a node named ${quote(name!)} but does not contain that name.`,
      'Spell the name as the sentence does, or leave the name out and make it the kind.',
    );
  }
  if (nodes.named.get(key!)!.length > 1) {
    throw new InputError(
      `This sentence adds a second node named ${quote(name!)}.`,
      'Keep one id for a node from step to step, and give different nodes different names.',
    );
  }
}

/** The places in `edges` of the `wanted` triples. */
function findEdges(edges: readonly number[], wanted: number[]): number[] {
  const byEnds = new Map<number, number[]>();
  for (let i = 0; i < wanted.length; i += 3) {
    if (!byEnds.get(wanted[i])?.push(i)) byEnds.set(wanted[i], [i]);
  }
  const places: number[] = [];
  for (let i = 0; byEnds.size > 0 && i < edges.length; i += 3) {
    const matches = (at: number): boolean =>
      wanted[at + 1] === edges[i + 1] && wanted[at + 2] === edges[i + 2];
    if (byEnds.get(edges[i])?.some(matches)) places.push(i / 3);
  }
  return places;
}

/** The examples of a story in which every statement has a target graph. */
export function examplesOf(network: Network, story: Story): StoryExample {
  const [walk, targets] = [new TargetWalk(network, story), targetChanges(story)];
  const { steps, questions }: StoryExample = { steps: [], questions: [] };
  story.steps.forEach((step, index) =>
    atStep(story, index, () => {
      if (!isQuestion(step)) steps.push(walk.statement(index, step.text, targets.next().value!.changes));
      else if (step.answer) questions.push(walk.question(index, step.question, step.answer, steps.length));
    }),
  );
  return { steps, questions };
}
