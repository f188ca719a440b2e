import { tf } from '#tfjs';
import type { Tensor } from './tensor.js';

export type Activation = 'none' | 'relu' | 'tanh' | 'sigmoid';

/** As assembly/activation.ts numbers them. */
export const ACTIVATION_CODES: Record<Activation, number> = { none: 0, relu: 1, tanh: 2, sigmoid: 3 };

export function plainActivate(x: Tensor, activation: Activation): Tensor {
  return activation === 'none' ? x : tf[activation](x);
}
