export { attendByIndex } from './attend-by-index.js';
export { attendByValue, type Attended, type ValueLists } from './attend-by-value.js';
