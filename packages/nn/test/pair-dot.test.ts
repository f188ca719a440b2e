import * as nn from '@edgewise/nn';
import { conforms, someIndex, someRows, someWidth } from './conformance.js';

conforms('pairDot', (random) => {
  const [pairs, width] = [someRows(random), someWidth(random)];
  const [from, to] = [someIndex(random, pairs, 3), someIndex(random, pairs, 5)];
  return {
    shapes: [
      [3, width],
      [5, width],
    ],
    run: (left, right) => nn.pairDot(left, from, right, to),
  };
});
