import { LANES } from '#generated/wasm/train/newton';
import wasm from '#generated/wasm/train/sgd';
import type { Random } from '../base/random.js';
import type { FeatureRows, LinearSolver } from './feature-row.js';
import { Kernel } from './kernel.js';

const UPDATES = 500_000;
const FEWEST_EPOCHS = 5;
const MOST_EPOCHS = 2000;
/** The sum of the epochs' learning rates. Under the L2 penalty, the start is forgotten as e to the minus this. */
const TOTAL_RATE = 10;

function sumOfSquares(values: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] * values[index];
  return sum;
}

/** A hinge-loss SVM; assembly/train/sgd.ts gives the objective. The learning rate falls in a line to 0. */
export async function createSgdSolver(
  rows: FeatureRows,
  { l1 }: { l1: boolean },
  random: Random,
): Promise<LinearSolver> {
  const columnCount = 1 + rows.denseCount + rows.sparseCount;
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    dense: rows.dense,
    offsets: rows.offsets,
    indices: rows.indices,
    values: rows.values,
    costs: [Float32Array, LANES * rows.count],
    weights: [Float32Array, LANES * columnCount],
    paid: [Float32Array, LANES * columnCount],
    order: Int32Array.from({ length: rows.count }, (_, row) => row),
  });
  const { dense, values, costs, weights, paid, order } = arrays;
  exports.setRows(at.dense, rows.denseCount, at.offsets, at.indices, at.values);
  const epochs = Math.min(MOST_EPOCHS, Math.max(FEWEST_EPOCHS, Math.ceil(UPDATES / rows.count)));
  const meanSquaredNorm = 1 + (sumOfSquares(dense) + sumOfSquares(values)) / rows.count;
  return {
    costs,
    weights,
    solve() {
      for (const array of [weights, paid]) array.fill(0);
      exports.start(at.costs, at.weights, at.paid, l1);
      // At the second of these rates, one update moves a typical row's margin by about 1.
      const typicalCost = Math.sqrt(sumOfSquares(costs) / costs.length);
      const fall = Math.min((2 * TOTAL_RATE) / epochs, 1 / (typicalCost * meanSquaredNorm)) / epochs;
      for (let left = epochs; left > 0; left--) {
        exports.epoch(random.shuffle(order).byteOffset, rows.count, fall * left, fall * (left - 1));
      }
      exports.finish(columnCount);
    },
  };
}
