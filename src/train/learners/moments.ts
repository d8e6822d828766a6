import type { FeatureRows } from '../../core/feature-row.js';

/** A feature that varies less than this is taken for a constant. */
const SMALLEST_DEVIATION = 1e-6;

/** Each dense feature's mean, and what to multiply it by: 1 over its standard deviation if `standardize`, or else 1. */
export function denseMoments(
  { count, denseCount, dense }: FeatureRows,
  standardize: boolean,
): { means: Float64Array; scales: Float32Array } {
  const sums = new Float64Array(denseCount);
  const squares = new Float64Array(denseCount);
  for (let start = 0; start < dense.length; start += denseCount) {
    for (let feature = 0; feature < denseCount; feature++) {
      // Measured from the first row, a constant feature has a variance of exactly 0.
      const value = dense[start + feature] - dense[feature];
      sums[feature] += value;
      squares[feature] += value * value;
    }
  }
  return {
    means: sums.map((sum, feature) => dense[feature] + sum / count),
    scales: Float32Array.from(squares, (square, feature) => {
      const deviation = Math.sqrt(square / count - (sums[feature] / count) ** 2);
      return standardize && deviation > SMALLEST_DEVIATION ? 1 / deviation : 1;
    }),
  };
}
