import { InputError } from '@edgewise/core';
import { runAutomaton, runTuring } from '@edgewise/datagen';
import type { Ggtnn } from '@edgewise/ggtnn';
import { drawSpaceTime, firstDeparture, type SpaceTimeRow } from '@edgewise/graph-draw';
import {
  parseMachine,
  predictRows,
  predictTapes,
  rowsInSpace,
  tapesInSpace,
} from '@edgewise/graph-predict/runs';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Form, Picture, Problem } from './controls.js';
import { useOutcome } from './outcome.js';
import { SAMPLE_MACHINE } from './samples.js';

interface Request {
  /** A row of cells, or the text of a machine file. */
  start: string;
  steps: number;
  rule: number;
}

interface Run {
  rows: SpaceTimeRow[];
  truth: SpaceTimeRow[];
}

/** The model runs on the page's own thread, so a run has to be short. */
const MOST_STEPS = 200;
const MOST_CELLS = 200;

async function runCells(model: Ggtnn, { start, steps, rule }: Request): Promise<Run> {
  if (start.length > MOST_CELLS) {
    throw new InputError(
      `The studio runs at most ${MOST_CELLS} cells.`,
      'Use edgewise predict for this row.',
    );
  }
  const truth = rowsInSpace(runAutomaton(rule, start.trim(), steps));
  return { truth, rows: rowsInSpace(await predictRows(model, start.trim(), steps)) };
}

async function runMachine(model: Ggtnn, { start, steps }: Request): Promise<Run> {
  const machine = parseMachine(start);
  const truth = tapesInSpace(runTuring(machine, steps), machine.names);
  return { truth, rows: tapesInSpace(await predictTapes(model, machine, steps), machine.names) };
}

export function AutomataView({ model }: { model: Ggtnn }): JSX.Element {
  const isTuring = model.schema.kinds.includes('head');
  const [request, setRequest] = useState<Request>({
    start: isTuring ? SAMPLE_MACHINE : '1',
    steps: 30,
    rule: Number(model.task?.rule ?? 30),
  });
  const [draft, setDraft] = useState(request);
  const run = useOutcome(async () => {
    const { rows, truth } = await (isTuring ? runMachine : runCells)(model, request);
    return {
      departure: firstDeparture(rows, truth),
      steps: request.steps,
      predicted: drawSpaceTime(rows, { truth, label: 'The predicted run' }),
      truth: drawSpaceTime(truth, { label: 'The true run' }),
    };
  }, [model, request]);

  const start = {
    class: 'code',
    value: draft.start,
    spellcheck: false,
    'aria-invalid': run.error !== undefined,
    onInput: (event: { currentTarget: { value: string } }): void =>
      setDraft({ ...draft, start: event.currentTarget.value }),
  };
  const numberField = (label: string, key: 'steps' | 'rule', most: number): JSX.Element => (
    <label>
      {label}
      <input
        type="number"
        required
        min={0}
        max={most}
        value={Number.isNaN(draft[key]) ? '' : draft[key]}
        onInput={(event) => setDraft({ ...draft, [key]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
  return (
    <div class="view" aria-busy={run.busy}>
      <Form onSubmit={() => setRequest(draft)}>
        <label>
          {isTuring ? 'Machine' : 'Starting row'}
          {isTuring ? <textarea rows={14} {...start} /> : <input {...start} />}
        </label>
        <Problem error={run.error} />
        {numberField('Steps', 'steps', MOST_STEPS)}
        {!isTuring && numberField('Compare with rule', 'rule', 255)}
        <div class="row">
          <button type="submit">Run</button>
        </div>
        <p class="note">
          Time runs down the picture. Red marks where the model is wrong.{isTuring && ' The dot is the head.'}
        </p>
      </Form>
      {run.value && (
        <div class="column">
          <p class="card" role="status">
            {run.value.departure === undefined
              ? `The prediction matches the true run at all ${run.value.steps} steps.`
              : `The prediction leaves the true run at step ${run.value.departure}.`}
          </p>
          <div class="pair">
            <Picture caption="The model's run" svg={run.value.predicted} />
            <Picture caption="The true run" svg={run.value.truth} />
          </div>
        </div>
      )}
    </div>
  );
}
