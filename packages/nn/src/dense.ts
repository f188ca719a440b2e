import type { Activation } from './activation.js';
import { affine } from './affine.js';
import type { Parameters } from './parameters.js';
import type { Tensor } from './tensor.js';

/** activation(x · weights + bias). Give each layer its own `parameters.within(name)`. */
export class Dense {
  /** [inputs, outputs] */
  readonly weights: Tensor;
  /** [1, outputs] */
  readonly bias: Tensor;

  constructor(
    parameters: Parameters,
    inputs: number,
    outputs: number,
    readonly activation: Activation = 'none',
  ) {
    this.weights = parameters.matrix('weights', inputs, outputs);
    this.bias = parameters.matrix('bias', 1, outputs, { fanIn: inputs });
  }

  apply(x: Tensor): Tensor {
    return affine({ products: [[x, this.weights]], bias: this.bias, activation: this.activation });
  }
}
