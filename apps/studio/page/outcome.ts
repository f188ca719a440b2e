import { useEffect, useState } from 'preact/hooks';

export interface Outcome<Value> {
  /** While `busy`, still the value from before, so that the page does not flicker. */
  value?: Value;
  error?: unknown;
  busy: boolean;
}

/** Runs `work` whenever one of `inputs` changes, and drops a result that a newer run has overtaken. */
export function useOutcome<Value>(work: () => Value | Promise<Value>, inputs: unknown[]): Outcome<Value> {
  const [done, setDone] = useState<{ value?: Value; error?: unknown; inputs: unknown[] }>();
  useEffect(() => {
    let wanted = true;
    Promise.resolve()
      .then(work)
      .then(
        (value) => wanted && setDone({ value, inputs }),
        (error: unknown) => wanted && setDone({ error, inputs }),
      );
    return () => {
      wanted = false;
    };
  }, inputs);
  const busy = !done || inputs.some((input, index) => input !== done.inputs[index]);
  return { value: done?.value, error: done?.error, busy };
}
