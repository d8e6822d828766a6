/** The RBF classifier's parts, and the grid on which it reads rows. */

import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import type { FeatureRow, RowShape } from '../../core/feature-row.js';
import {
  createRbfClassifier,
  LONGEST_ROW,
  MOST_SUPPORT_VECTORS,
  type RbfClassifier,
  type SupportVectors,
} from '../../core/rbf.js';

/** The RBF kernel sees each feature as a whole number of steps, in training and prediction alike. */
export type Grid = {
  /** A power of two, so that a number of steps is exact in any format. */
  step: number;
  /** What each dense feature is multiplied by first. */
  scales: Float32Array;
};

/** Rounding lengthens a row by at most half a step for each feature, which is less than this. */
const ROUNDING_ALLOWANCE = 256;

export function normOf({ dense, values, count }: FeatureRow, scales: Float32Array): number {
  let sum = 0;
  for (let feature = 0; feature < dense.length; feature++) {
    const value = dense[feature] * scales[feature];
    sum += value * value;
  }
  for (let entry = 0; entry < count; entry++) sum += values[entry] * values[entry];
  return Math.sqrt(sum);
}

/** Turns a row's values into steps. A row over twice as long as any training row may be shortened to fit. */
export function snapToGrid(row: FeatureRow, { step, scales }: Grid): void {
  const { dense, values, count } = row;
  const factor = Math.min(1 / step, (LONGEST_ROW - ROUNDING_ALLOWANCE) / normOf(row, scales));
  for (let feature = 0; feature < dense.length; feature++) {
    dense[feature] = Math.floor(dense[feature] * scales[feature] * factor + 0.5);
  }
  for (let entry = 0; entry < count; entry++) values[entry] = Math.floor(values[entry] * factor + 0.5);
}

export const SMALLEST_STEP = 2 ** -14;

export type RbfModel = Grid & SupportVectors & { gamma: number };

export function readRbfModel(parts: PartsReader, { denseCount, sparseCount }: RowShape): RbfModel {
  const coefficients = parts.array('coefficients', Float64Array);
  const count = coefficients.length / 2;
  parts.check(count > 0 && count <= MOST_SUPPORT_VECTORS, 'coefficients', 'are too few or too many');
  const vectors = parts.indices('vectors', Uint16Array, count);
  return {
    gamma: parts.number('gamma', 0),
    step: parts.number('step', SMALLEST_STEP),
    scales: parts.array('scales', Float32Array, denseCount),
    classStarts: parts.offsets('classStarts', CLASS_COUNT, count),
    dense: parts.array('dense', Int16Array, count * denseCount),
    offsets: parts.offsets('offsets', sparseCount, vectors.length),
    vectors,
    values: parts.array('values', Int16Array, vectors.length),
    coefficients,
    rho: parts.array('rho', Float64Array, CLASS_COUNT),
  };
}

export function open(parts: PartsReader, shape: RowShape, calibration: Float64Array): Promise<RbfClassifier> {
  const model = readRbfModel(parts, shape);
  const gamma = model.gamma * model.step * model.step;
  return createRbfClassifier(model, shape.denseCount, gamma, calibration, (row) => snapToGrid(row, model));
}
