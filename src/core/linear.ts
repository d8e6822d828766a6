import wasm from '#generated/wasm/linear';
import { CLASS_COUNT } from '../base/labels.js';
import { type FeatureRow, ROW_CAPACITY } from './feature-row.js';
import { Kernel } from './kernel.js';

interface Exports {
  score(...addressesAndCounts: number[]): void;
}

/** A linear classifier in WASM memory. Fill `row`, call `score`, and read `scores` or `probabilities`. */
export interface LinearMachine {
  readonly row: FeatureRow;
  readonly scores: Float64Array;
  readonly probabilities: Float64Array;
  score(): void;
}

/** `weights` has one value a class for the intercept, for each dense feature and for each sparse one. */
export async function createLinearMachine(
  weights: Float32Array,
  denseCount: number,
  calibration: Float64Array,
): Promise<LinearMachine> {
  const { exports, arrays } = (await Kernel.compile<Exports>(wasm)).instantiate({
    weights,
    calibration,
    dense: [Float32Array, denseCount],
    indices: [Int32Array, ROW_CAPACITY],
    values: [Float32Array, ROW_CAPACITY],
    scores: [Float64Array, CLASS_COUNT],
    probabilities: [Float64Array, CLASS_COUNT],
  });
  const { dense, indices, values, scores, probabilities } = arrays;
  const row = { dense, indices, values, count: 0 };
  const [weightsAt, denseAt, indicesAt, valuesAt, calibrationAt, scoresAt, probabilitiesAt] = [
    arrays.weights,
    dense,
    indices,
    values,
    arrays.calibration,
    scores,
    probabilities,
  ].map((array) => array.byteOffset);
  const { score } = exports;
  return {
    row,
    scores,
    probabilities,
    score: () =>
      score(weightsAt, denseAt, denseCount, indicesAt, valuesAt, row.count, calibrationAt, scoresAt, probabilitiesAt),
  };
}
