import { tf } from '#tfjs';
import { ACTIVATION_CODES, plainActivate, type Activation } from './activation.js';
import { BLOCK_ROWS, fused, offset, PRODUCTS_PER_VALUE, type Backward, type KernelCall } from './fused-op.js';
import { plainGather } from './plain-indexing.js';
import { checkShape, zeros, type Tensor } from './tensor.js';
import type { Address } from './tfjs-internals.js';

export interface AffineTerms {
  /** Each is x [n, i] times weights [i, w]. */
  products?: [x: Tensor, weights: Tensor][];
  /** Each is table[index], or the table row for row. Index -1 is a row of zeros. */
  rows?: [table: Tensor, index?: Int32Array][];
  /** [1, w] */
  bias?: Tensor;
  activation?: Activation;
}

/** [n, w]: activation(Σ x · weights + Σ table[index] + bias). It serves as dense layer, sum and gather. */
export function affine({ products = [], rows = [], bias, activation = 'none' }: AffineTerms): Tensor {
  if (products.length + rows.length === 0) throw new RangeError('affine needs a product or a table.');
  const count = products.length > 0 ? products[0][0].shape[0] : (rows[0][1]?.length ?? rows[0][0].shape[0]);
  const width = (products.length > 0 ? products[0][1] : rows[0][0]).shape[1];
  const inputs = [bias];
  let fits = !bias || bias.size === width;
  for (const [x, weights] of products) {
    inputs.push(x, weights);
    fits &&= x.shape[0] === count && x.shape[1] === weights.shape[0] && weights.shape[1] === width;
  }
  for (const [table, index] of rows) {
    inputs.push(table);
    fits &&= (index?.length ?? table.shape[0]) === count && table.shape[1] === width;
  }
  if (!fits) checkShape('affine', fits, ...inputs);
  const terms = { products: products.filter(([x]) => x.size > 0), rows, bias, activation };
  return fused({
    inputs,
    shape: [count, width],
    work: terms.products.reduce((work, [x]) => work + (x.size * width) / PRODUCTS_PER_VALUE, count * width),
    plain() {
      const parts = [
        ...terms.products.map(([x, weights]) => tf.matMul<Tensor>(x, weights)),
        ...rows.map(([table, index]) => plainGather(table, index)),
        ...(bias ? [bias] : []),
      ];
      return plainActivate(
        parts.reduce((sum, part) => tf.add(sum, part), zeros(count, width)),
        activation,
      );
    },
    kernel: (out, call) => affineKernel(terms, count, width, out, call),
  });
}

/** table[index], where -1 is a row of zeros. */
export function gather(table: Tensor, index: Int32Array): Tensor {
  return affine({ rows: [[table, index]] });
}

type Terms = Required<Omit<AffineTerms, 'bias'>> & Pick<AffineTerms, 'bias'>;

function affineKernel(terms: Terms, count: number, width: number, out: Address, call: KernelCall): Backward {
  const { kernels } = call;
  const activation = ACTIVATION_CODES[terms.activation];
  const bias = call.address(terms.bias);
  const products = terms.products.map(([x, weights]) => ({
    x: call.address(x),
    weights: call.address(weights),
    depth: x.shape[1],
  }));
  const tables = terms.rows.map(([table, index]) => ({
    table: call.address(table),
    index: call.indices(index, table.shape[0], -1),
  }));
  // Products of depth 0 were dropped, and may have been all there was.
  if (products.length + tables.length === 0) {
    tables.push({ table: 0, index: call.upload(new Int32Array(count).fill(-1)) });
  }

  for (let row = 0; row < count; row += BLOCK_ROWS) {
    const size = Math.min(BLOCK_ROWS, count - row);
    const block = offset(out, row * width);
    // Each term adds to the sum so far, which is at first the bias.
    let sum = bias;
    let stride = 0;
    for (const { table, index } of tables) {
      const source = index ? table : offset(table, row * width);
      if (!index && !sum && products.length + tables.length > 1) {
        sum = source;
      } else {
        kernels.gatherRows(block, sum, stride, source, offset(index, row), size, width);
        sum = block;
      }
      stride = width;
    }
    for (const { x, weights, depth } of products) {
      kernels.matmul(
        block,
        width,
        sum,
        stride,
        offset(x, row * depth),
        depth,
        1,
        weights,
        width,
        size,
        width,
        depth,
      );
      sum = block;
      stride = width;
    }
    if (activation) kernels.activate(block, size * width, activation);
  }

  return (outGradient) => {
    const biasGradient = call.gradient(terms.bias);
    const tableGradients = terms.rows.map(([table]) => call.gradient(table));
    const productGradients = terms.products.map(([x, weights]) => productBackward(call, x, weights));
    for (let row = 0; row < count; row += BLOCK_ROWS) {
      const size = Math.min(BLOCK_ROWS, count - row);
      const block = offset(outGradient, row * width);
      if (activation) kernels.activateBackward(block, offset(out, row * width), size * width, activation);
      if (biasGradient) kernels.sumRows(biasGradient, block, size, width);
      for (let i = 0; i < tableGradients.length; i++) {
        const gradient = tableGradients[i];
        if (!gradient) continue;
        if (tables[i].index) kernels.scatterRows(gradient, block, offset(tables[i].index, row), size, width);
        else kernels.add(offset(gradient, row * width), block, size * width);
      }
      for (const backward of productGradients) backward(block, row, size);
    }
  };
}

/** Takes the gradient of a block of rows of x · weights back to x and the weights. */
export function productBackward(
  call: KernelCall,
  x: Tensor,
  weights: Tensor,
): (block: Address, row: number, size: number) => void {
  const { kernels } = call;
  const [depth, width] = weights.shape;
  const values = call.address(x);
  const xGradient = call.gradient(x);
  const weightsGradient = call.gradient(weights);
  const transposed = xGradient && call.transposed(weights);
  return (block, row, size) => {
    if (xGradient) {
      const sum = offset(xGradient, row * depth);
      kernels.matmul(sum, depth, sum, depth, block, width, 1, transposed, depth, size, depth, width);
    }
    if (weightsGradient) {
      const input = offset(values, row * depth);
      kernels.matmul(
        weightsGradient,
        width,
        weightsGradient,
        width,
        input,
        1,
        depth,
        block,
        width,
        depth,
        width,
        size,
      );
    }
  };
}
