import { tf } from '#tfjs';
import { ACTIVATION_CODES, plainActivate, type Activation } from './activation.js';
import { BLOCK_ROWS, fused, offset, PRODUCTS_PER_VALUE } from './fused-op.js';
import { plainGather } from './plain-indexing.js';
import { checkOffsets, checkShape, type Tensor } from './tensor.js';

export interface TypedDenseTerms {
  /** [n, i] */
  input: Tensor;
  /** [m]: rows of the input, grouped by type. */
  rows: Int32Array;
  /** [types + 1]: where each type's group starts in `rows`. */
  typeOffsets: Int32Array;
  /** [types * i, o]: each type's matrix, one under another. */
  weights: Tensor;
  /** A table [?, o] and a row of it for each output, or -1 for none. */
  bias?: [table: Tensor, index: Int32Array];
  activation?: Activation;
}

/** [m, o]: a dense layer whose weights depend on each row's type, such as a message along each typed edge. */
export function typedDense(terms: TypedDenseTerms): Tensor {
  const { input, rows, typeOffsets, weights, bias, activation = 'none' } = terms;
  const types = typeOffsets.length - 1;
  const depth = input.shape[1];
  const width = weights.shape[1];
  const biasFits = !bias || (bias[0].shape[1] === width && bias[1].length === rows.length);
  checkShape(
    'typedDense',
    biasFits && depth > 0 && weights.shape[0] === types * depth,
    input,
    weights,
    bias?.[0],
  );
  checkOffsets('typedDense', typeOffsets, rows.length);

  function eachBlock(most: number, visit: (type: number, row: number, size: number) => void): void {
    for (let type = 0; type < types; type++) {
      const end = typeOffsets[type + 1];
      for (let row = typeOffsets[type]; row < end; row += most) visit(type, row, Math.min(most, end - row));
    }
  }

  return fused({
    inputs: [input, weights, bias?.[0]],
    shape: [rows.length, width],
    work: rows.length * width * (1 + depth / PRODUCTS_PER_VALUE),
    plain() {
      const groups: Tensor[] = [];
      eachBlock(Infinity, (type, row, size) => {
        const matrix = tf.slice(weights, [type * depth, 0], [depth, width]);
        groups.push(tf.matMul(plainGather(input, rows.subarray(row, row + size)), matrix));
      });
      const product = tf.concat(groups);
      return plainActivate(bias ? tf.add(product, plainGather(...bias)) : product, activation);
    },
    kernel(out, call) {
      const { kernels } = call;
      const code = ACTIVATION_CODES[activation];
      const values = call.address(input);
      const matrices = call.address(weights);
      const table = call.address(bias?.[0]);
      const index = call.indices(rows, input.shape[0], -1);
      const biasIndex = bias ? call.indices(bias[1], bias[0].shape[0], -1) : 0;
      const gathered = call.temporary(BLOCK_ROWS * depth);
      eachBlock(BLOCK_ROWS, (type, row, size) => {
        const block = offset(out, row * width);
        const matrix = offset(matrices, type * depth * width);
        if (table) kernels.gatherRows(block, 0, 0, table, offset(biasIndex, row), size, width);
        kernels.gatherRows(gathered, 0, 0, values, offset(index, row), size, depth);
        kernels.matmul(
          block,
          width,
          table && block,
          width,
          gathered,
          depth,
          1,
          matrix,
          width,
          size,
          width,
          depth,
        );
        kernels.activate(block, size * width, code);
      });
      return (outGradient) => {
        const inputGradient = call.gradient(input);
        const weightsGradient = call.gradient(weights);
        const tableGradient = call.gradient(bias?.[0]);
        const transposed = inputGradient && call.transposed(weights);
        const spare = call.temporary(BLOCK_ROWS * depth);
        eachBlock(BLOCK_ROWS, (type, row, size) => {
          const block = offset(outGradient, row * width);
          kernels.activateBackward(block, offset(out, row * width), size * width, code);
          if (tableGradient) kernels.scatterRows(tableGradient, block, offset(biasIndex, row), size, width);
          if (weightsGradient) {
            const sum = offset(weightsGradient, type * depth * width);
            kernels.gatherRows(spare, 0, 0, values, offset(index, row), size, depth);
            kernels.matmul(sum, width, sum, width, spare, 1, depth, block, width, depth, width, size);
          }
          if (inputGradient) {
            const matrix = offset(transposed, type * depth);
            kernels.matmul(spare, depth, 0, 0, block, width, 1, matrix, types * depth, size, depth, width);
            kernels.scatterRows(inputGradient, spare, offset(index, row), size, depth);
          }
        });
      };
    },
  });
}
