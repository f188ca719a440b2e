// The part of this app that also runs in a browser.
export { parseMachine, type NamedMachine } from './machine-file.js';
export { predictRows, predictTapes } from './predicted-runs.js';
export { rowsInSpace, tapesInSpace } from './space.js';
