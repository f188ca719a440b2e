export { activate, activateBackward } from './activation';
export { adam } from './adam';
export { gruGates, gruGatesBackward } from './gru';
export { matmul, transpose } from './matmul';
export { dot, dotRows, multiply, scaleRows } from './multiply';
export { sumPairs } from './pair-layer';
export { pool, poolBackward } from './pool';
export { add, copy, fill, firstOutside, gatherRows, scatterRows, sumRows } from './rows';
export { sigmoidCrossEntropy } from './sigmoid-cross-entropy';
export {
  segmentSoftmax,
  segmentSoftmaxBackward,
  softmaxCrossEntropy,
  softmaxCrossEntropyBackward,
} from './softmax';
