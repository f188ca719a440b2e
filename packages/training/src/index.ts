export { DivergedError } from './learner.js';
export { train, type Progress, type TrainOptions, type TrainResult } from './train.js';
