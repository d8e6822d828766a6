import wasm from '#generated/wasm/linear';
import { CLASS_COUNT } from '../base/labels.js';
import type { PartsReader } from '../base/parts.js';
import { type Classifier, ROW_CAPACITY, type RowShape } from './feature-row.js';
import { Kernel } from './kernel.js';

/** A linear classifier has one weight a class for the intercept, for each dense feature and for each sparse one. */
export async function open(
  parts: PartsReader,
  { denseCount, sparseCount }: RowShape,
  calibration: Float64Array,
): Promise<Classifier> {
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    weights: parts.array('weights', Float32Array, CLASS_COUNT * (1 + denseCount + sparseCount)),
    calibration,
    dense: [Float32Array, denseCount],
    indices: [Int32Array, ROW_CAPACITY],
    values: [Float32Array, ROW_CAPACITY],
    scores: [Float64Array, CLASS_COUNT],
    probabilities: [Float64Array, CLASS_COUNT],
  });
  const { dense, indices, values, scores, probabilities } = arrays;
  const row = { dense, indices, values, count: 0 };
  const { score } = exports;
  return {
    row,
    scores,
    score(into) {
      score(
        at.weights,
        at.dense,
        denseCount,
        at.indices,
        at.values,
        row.count,
        at.calibration,
        at.scores,
        at.probabilities,
      );
      for (let label = 0; label < CLASS_COUNT; label++) into[label] = probabilities[label];
    },
  };
}
