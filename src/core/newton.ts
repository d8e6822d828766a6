import wasm, { LANES } from '#generated/wasm/train/newton';
import { CLASS_COUNT } from '../base/labels.js';
import type { Random } from '../base/random.js';
import { type FeatureRows, invertSparse, type LinearSolver, transposeDense } from './feature-row.js';
import { Kernel } from './kernel.js';

type Exports = NonNullable<typeof wasm.exports>;

/** Solving ends when a step lowers the objective by less than this share of it. */
const TOLERANCE = 2e-5;
/** A step's sweeps end when one adds less than this share to what they have gained. */
const SWEEP_TOLERANCE = 0.01;
const SHORTEST_SHARE = 2 ** -20;

const SCRATCH_PER_ROW = 3;
const SCRATCH_PER_COLUMN = 2;

/** The most Newton steps, and the most sweeps in each. */
interface Effort {
  steps: number;
  sweeps: number;
}

const FULL_EFFORT: Effort = { steps: 100, sweeps: 30 };
const LEAST_EFFORT: Effort = { steps: 8, sweeps: 3 };
const MOST_VALUES_FOR_FULL_EFFORT = 500_000;

/** Large data is weakly regularised and its last digits come slowly, so it gets fewer passes to keep the time linear. */
function effortFor(sparseValues: number): Effort {
  const share = Math.min(1, MOST_VALUES_FOR_FULL_EFFORT / sparseValues);
  const limit = (name: keyof Effort): number => Math.max(LEAST_EFFORT[name], share * FULL_EFFORT[name]);
  return { steps: limit('steps'), sweeps: limit('sweeps') };
}

function propose(kernel: Exports, order: Int32Array, random: Random, sweeps: number): void {
  kernel.approximate();
  let gained = 0;
  for (let sweep = 0; sweep < sweeps; sweep++) {
    const gain = kernel.solveDense() + kernel.sweepSparse(random.shuffle(order).byteOffset);
    gained += gain;
    if (gain <= SWEEP_TOLERANCE * gained) break;
  }
  kernel.project();
}

/** Moves one class's weights as far toward the proposal as lowers its objective, and returns the new objective. */
function searchLine(kernel: Exports, lane: number, before: number): number {
  for (let share = 1; share >= SHORTEST_SHARE; share /= 2) {
    const after = kernel.objective(lane, share);
    if (after <= before) {
      kernel.advance(lane, share);
      return after;
    }
  }
  return before;
}

function minimise(kernel: Exports, order: Int32Array, random: Random, effort: Effort): void {
  let objectives = Array.from({ length: CLASS_COUNT }, (_, lane) => kernel.objective(lane, 0));
  for (let step = 0; step < effort.steps; step++) {
    propose(kernel, order, random, effort.sweeps);
    const before = objectives;
    objectives = before.map((objective, lane) => searchLine(kernel, lane, objective));
    if (objectives.every((after, lane) => before[lane] - after <= TOLERANCE * after)) return;
  }
}

/** Logistic regression or a squared-hinge SVM; assembly/train/newton.ts gives the objective. */
export async function createNewtonSolver(
  rows: FeatureRows,
  { logistic, l1 }: { logistic: boolean; l1: boolean },
  random: Random,
): Promise<LinearSolver> {
  const denseColumns = 1 + rows.denseCount;
  const columnCount = denseColumns + rows.sparseCount;
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    dense: [Float32Array, denseColumns * rows.count],
    offsets: [Int32Array, rows.sparseCount + 1],
    rows: [Int32Array, rows.indices.length],
    values: [Float32Array, rows.indices.length],
    costs: [Float32Array, LANES * rows.count],
    margins: [Float32Array, LANES * rows.count],
    rowScratch: [Float32Array, LANES * SCRATCH_PER_ROW * rows.count],
    weights: [Float32Array, LANES * columnCount],
    columnScratch: [Float32Array, LANES * SCRATCH_PER_COLUMN * columnCount],
    blockScratch: [Float32Array, LANES * (SCRATCH_PER_COLUMN + denseColumns) * denseColumns],
    order: Int32Array.from({ length: rows.sparseCount }, (_, column) => column),
  });
  transposeDense(rows, arrays.dense.fill(1, 0, rows.count).subarray(rows.count));
  invertSparse(rows, arrays);
  exports.setObjective(logistic, l1);
  exports.setDense(at.dense, denseColumns, rows.count);
  exports.setSparse(at.offsets, at.rows, at.values, rows.sparseCount);
  exports.setRowState(at.costs, at.margins, at.rowScratch);
  exports.setColumnState(at.weights, at.columnScratch);
  exports.setBlockState(at.blockScratch);
  return {
    costs: arrays.costs,
    weights: arrays.weights,
    solve(warm) {
      if (!warm) for (const array of [arrays.weights, arrays.margins]) array.fill(0);
      minimise(exports, arrays.order, random, effortFor(rows.indices.length));
    },
  };
}
