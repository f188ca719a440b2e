import { InputError } from '@edgewise/core';
import { EditableGraph, graphSchema, type Graph, type GraphEdits } from '@edgewise/graph-encoding';
import * as z from 'zod';
import { graphOf, type LiveGraph, type NodeMemory, type Table } from './live-graph.js';
import type { Reading, Reply, Runner } from './runner.js';

/** All that a tracker knows, as plain JSON. */
export interface TrackerState {
  graph: Graph;
  serial: number;
  /** By node id: recurrent states and fractional annotations, for models that have them. */
  memory: [string, NodeMemory][];
}

/** Follows one stream of sentences. A step's cost depends on the graph as it stands, not on the history. */
export class Tracker {
  private live: LiveGraph;

  constructor(
    private readonly runner: Runner,
    initial?: Graph,
  ) {
    this.live = runner.start(initial);
  }

  /** Calls take effect in the order in which they are made, awaited or not. */
  async read(text: string): Promise<Reading> {
    const [{ graph, reading }] = this.runner.read([this.runner.parse(this.live, text)]);
    this.live = graph;
    return reading;
  }

  async ask(question: string): Promise<Reply> {
    return this.runner.ask([this.runner.parse(this.live, question)])[0];
  }

  graph(): Graph {
    return graphOf(this.runner.network, this.live);
  }

  /** Applies edits of your own. If one is impossible it throws, and none is applied. */
  correct(edits: GraphEdits): void {
    const state = this.save();
    const graph = new EditableGraph(state.graph);
    const removed = new Set(graph.apply(edits).remove.nodes);
    this.restore({
      ...state,
      graph: graph.snapshot(),
      memory: state.memory.filter(([id]) => !removed.has(id)),
    });
  }

  save(): TrackerState {
    const { nodes, carried, serial } = this.live;
    const { config, schema } = this.runner.network;
    const slice = (table: Table | undefined, row: number, width: number): number[] | undefined =>
      table instanceof Float32Array ? [...table.subarray(row * width, (row + 1) * width)] : undefined;
    const memory = (carried?.nodeRows ?? []).map((row, node): [string, NodeMemory] => [
      nodes.items[node].id,
      {
        state: slice(carried?.tables.state, row, config.stateWidth),
        annotation: slice(carried?.tables.annotations, row, schema.kinds.length),
      },
    ]);
    return { graph: this.graph(), serial, memory };
  }

  restore(state: TrackerState): void {
    const { config, schema } = this.runner.network;
    const vector = (width: number): z.ZodType<number[] | undefined> =>
      z.array(z.number()).length(width).optional();
    const node = z.object({ state: vector(config.stateWidth), annotation: vector(schema.kinds.length) });
    const { data, error } = z
      .object({ graph: graphSchema, serial: z.int().min(0), memory: z.array(z.tuple([z.string(), node])) })
      .safeParse(state);
    if (!data) {
      const [{ path, message }] = error.issues;
      throw new InputError(
        `The saved state is wrong at ${path.join('.') || 'its top level'}: ${message}.`,
        'Pass what save() returned for this model.',
      );
    }
    this.live = { ...this.runner.start(data.graph, new Map(data.memory)), serial: data.serial };
  }
}
