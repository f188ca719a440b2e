import { InputError, type Place } from '@edgewise/core';

/** Runs `read`, and adds `place` to any input error that it throws. */
export function placed<Value>(place: Place, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? error.within(place) : error;
  }
}
