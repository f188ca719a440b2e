export { generateBabi, streamBabi, type BabiOptions } from './generate.js';
export { PUBLISHED, type Published, type PublishedColumn } from './published.js';
export { withTargetGraphs } from './target-graphs.js';
export { checkTask, TASKS, type Task } from './tasks.js';
