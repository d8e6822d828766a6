import type { FeatureRow } from '../../core/feature-row.js';
import { LONGEST_ROW } from '../../core/rbf.js';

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
