// Rows and tapes, placed on one axis for drawing and comparing.
import type { Tape } from '@edgewise/datagen';
import type { SpaceTimeRow } from '@edgewise/graph-draw';

export function rowsInSpace(rows: string[]): SpaceTimeRow[] {
  return rows.map((cells, step) => ({ cells, start: 0 - step }));
}

/** `names` are the states'. What the graph left unsettled is not a number, or is absent. */
export function tapesInSpace(tapes: Tape[], names: string[] = []): SpaceTimeRow[] {
  return tapes.map(({ cells, head, state, offset }) => ({
    cells: cells.map((symbol) => symbol ?? NaN),
    start: offset,
    head: head === null ? undefined : head + offset,
    state: state === null ? undefined : (names[state] ?? `state_${state}`),
  }));
}
