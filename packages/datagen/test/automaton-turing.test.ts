import { readFileSync } from 'node:fs';
import { InputError } from '@edgewise/core';
import { targetGraphs, type Graph, type Story } from '@edgewise/graph-encoding';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../../tools/shared-data.js';
import { automatonRows, automatonStory, generateAutomata, rowGraph, runAutomaton } from '../src/automaton.js';
import { readRow, readTapes } from '../src/read-cells.js';
import { checkMachine, runTuring, type Move, type TuringMachine } from '../src/turing-machine.js';
import { generateTuring, turingMachines, turingStory } from '../src/turing.js';

const graphsOf = (story: Story) => Array.from(targetGraphs(story), (graph) => structuredClone(graph!));
const textsOf = (story: Story) => story.steps.map((step) => ('text' in step ? step.text : ''));
const edgesOf = ({ edges }: Pick<Graph, 'edges'>) =>
  edges.map(({ from, type, to }) => `${from} ${type} ${to}`).sort();

/** The same graph as a model would give it: other ids, and another order. */
function disguised({ nodes, edges }: Graph): Graph {
  const hide = (id: string) => Buffer.from(id).toString('hex');
  return {
    nodes: nodes.map((node) => ({ ...node, id: hide(node.id) })).reverse(),
    edges: edges.map((edge) => ({ ...edge, from: hide(edge.from), to: hide(edge.to) })).reverse(),
  };
}

describe.skipIf(!hasShared)("Johnson's own files (skipped without the shared data)", () => {
  function expectReplay(file: string, rebuild: (texts: string[]) => Story) {
    const originals = readFileSync(shared('data/johnson', file), 'utf8').split(/^(?=1 )/m);
    expect(originals.length).toBeGreaterThan(30);
    for (const original of originals) {
      const lines = [...original.matchAll(/^\d+ (.*?)=(.*)$/gm)];
      const story = rebuild(lines.map((line) => line[1]));
      expect(textsOf(story)).toEqual(lines.map((line) => line[1]));
      const nodes = new Set<string>();
      for (const [index, graph] of graphsOf(story).entries()) {
        const theirs = JSON.parse(lines[index][2]);
        for (const id of theirs.nodes) nodes.add(id);
        expect(graph.nodes.map(({ id }) => id).sort()).toEqual([...nodes].sort());
        expect(edgesOf(graph)).toEqual(edgesOf(theirs));
      }
    }
  }

  test('the automaton has the same sentences and graphs', () => {
    expectReplay('automaton.txt', (texts) => {
      const row = texts.filter((text) => text.startsWith('init')).map((text) => text.at(-1));
      return automatonStory(30, row.join(''), texts.length - row.length);
    });
  });

  test('the Turing machine has the same sentences and graphs', () => {
    expectReplay('turing.txt', (texts) => {
      const told = (word: string) =>
        texts
          .filter((text) => text.startsWith(word))
          .map((text) => text.replace(/state_|symbol_/g, '').split(' '));
      const rules = told('rule').map(([, state, read, write, next, move]) => ({
        state: +state,
        read: +read,
        write: +write,
        next: +next,
        move: move as Move,
      }));
      const input = told('input');
      const [tape, head] = [input.map((words) => +words[1]), input.findIndex((words) => words[2] === 'head')];
      return turingStory(
        { states: 4, symbols: 2, rules, start: +told('start')[0][1], tape, head },
        told('[RUN]').length,
      );
    });
  });
});

describe('automata', () => {
  test('known patterns', () => {
    expect(runAutomaton(30, '1', 4)).toEqual(['1', '111', '11001', '1101111', '110010001']);
    expect(runAutomaton(90, '1', 3)).toEqual(['1', '101', '10001', '1010101']);
    expect(runAutomaton(110, '1', 3)).toEqual(['1', '110', '11100', '1101000']);
  });

  test('rows are read back off graphs, whatever their ids', () => {
    const graphs = graphsOf(automatonStory(30, '01101', 12)).slice(4);
    expect(graphs.map((graph) => readRow(disguised(graph)))).toEqual(runAutomaton(30, '01101', 12));
    expect(edgesOf(rowGraph('01101'))).toEqual(edgesOf(graphs[0]));
  });

  test('a wrong graph never reads as a clean row', () => {
    const { nodes, edges } = rowGraph('0110');
    const extras = [
      { from: 'cell_init#1', type: 'value', to: '0' },
      { from: 'cell_init#3', type: 'next_r', to: 'cell_init#0' },
      { from: 'cell_init#0', type: 'next_r', to: 'cell_init#2' },
    ];
    const wrong = [
      ...edges.map((_, index) => edges.toSpliced(index, 1)),
      ...extras.map((edge) => [...edges, edge]),
    ];
    for (const each of wrong) expect(readRow({ nodes, edges: each })).toMatch(/^(?=.*\?)[01?]{4}$/);
    expect(readRow({ nodes: [], edges: [] })).toBe('');
  });

  test('splits share no row under any seeds, and rows repeat only once they run out', () => {
    const train = new Set(
      [1, 2, 3].flatMap((seed) => [...automatonRows({ count: 400, width: [1, 6], seed })]),
    );
    const unseen = [...automatonRows({ count: 1000, width: [1, 40], split: 'test' })];
    expect(train.size).toBeGreaterThan(70);
    expect(new Set(unseen).size).toBe(1000);
    expect(unseen.filter((row) => train.has(row))).toEqual([]);
  });

  test('the seed decides the stories', () => {
    const make = (seed: number) => [...generateAutomata({ count: 3, seed })];
    expect(make(1)).toEqual(make(1));
    expect(make(1)).not.toEqual(make(2));
  });

  test.each([
    [() => generateAutomata({ count: 1, rule: 256 }), /out of range/],
    [() => generateAutomata({ count: 1, rule: 31 }), /background blinks/],
    [() => generateAutomata({ count: 1, width: [5, 2] }), /greatest width/],
    [() => runAutomaton(30, '01x', 1), /"x" at position 3/],
    [() => runAutomaton(30, '1', 1e5), /limit/],
  ])('refuses bad input %#', (run, message) => {
    expect(run).toThrow(InputError);
    expect(run).toThrow(message);
  });
});

describe('Turing machines', () => {
  test('tapes are read back off graphs, for any number of states and symbols', () => {
    for (const [states, symbols] of [
      [4, 2],
      [2, 3],
      [12, 11],
    ]) {
      for (const machine of turingMachines({ count: 20, states, symbols })) {
        const graphs = graphsOf(turingStory(machine, 25)).slice(-26);
        expect(readTapes(graphs.map(disguised))).toEqual(runTuring(machine, 25));
      }
    }
  });

  test('a graph with no head or cells settles nothing', () => {
    expect(readTapes([{ nodes: [], edges: [] }])).toEqual([
      { cells: [], head: null, state: null, offset: 0 },
    ]);
  });

  test('splits share no machine, even with its states renamed', () => {
    const table = ({ rules }: TuringMachine, swap: number) =>
      rules
        .map((rule) => [rule.state ^ swap, rule.read, rule.write, rule.next ^ swap, rule.move].join())
        .sort()
        .join();
    const train = new Set(
      Array.from(turingMachines({ count: 5000, states: 2 }), (machine) => table(machine, 0)),
    );
    const unseen = [...turingMachines({ count: 500, states: 2, split: 'test' })];
    expect(unseen.filter((machine) => train.has(table(machine, 0)) || train.has(table(machine, 1)))).toEqual(
      [],
    );
  });

  test('the seed decides the stories', () => {
    const make = (seed: number) => [...generateTuring({ count: 3, seed })];
    expect(make(1)).toEqual(make(1));
    expect(make(1)).not.toEqual(make(2));
  });

  test('a missing rule is named', () => {
    const [machine] = turingMachines({ count: 1 });
    const rules = machine.rules.filter(({ state, read }) => state !== 2 || read !== 1);
    expect(() => checkMachine({ ...machine, rules })).toThrow('missing a rule for state 2 reading 1');
  });
});
