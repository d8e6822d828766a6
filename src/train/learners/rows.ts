/** Many feature rows at once: gathering, choosing, measuring and scoring them. */

import { CLASS_COUNT } from '../../base/labels.js';
import { type Parts, PartsReader } from '../../base/parts.js';
import { createRow, type FeatureRow, type FeatureRows, type RowShape } from '../../core/feature-row.js';
import { createClassifier } from '../../recipes/classifier/index.js';

const EXPECTED_VALUES_PER_ROW = 16;

function doubled<T extends Int32Array | Float32Array>(array: T, extra: number): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length + extra);
  larger.set(array);
  return larger;
}

/** Gathers `count` rows. `extract` writes number `index` into the row that it is given. */
export function collectRows(
  { denseCount, sparseCount }: RowShape,
  count: number,
  extract: (index: number, row: FeatureRow) => void,
): FeatureRows {
  const row = createRow(denseCount);
  const dense = new Float32Array(count * denseCount);
  const offsets = new Int32Array(count + 1);
  let indices = new Int32Array(count * EXPECTED_VALUES_PER_ROW);
  let values = new Float32Array(indices.length);
  let total = 0;
  for (let index = 0; index < count; index++) {
    extract(index, row);
    dense.set(row.dense, index * denseCount);
    if (total + row.count > indices.length) {
      indices = doubled(indices, row.count);
      values = doubled(values, row.count);
    }
    for (let entry = 0; entry < row.count; entry++, total++) {
      indices[total] = row.indices[entry];
      values[total] = row.values[entry];
    }
    offsets[index + 1] = total;
  }
  return {
    denseCount,
    sparseCount,
    count,
    dense,
    offsets,
    indices: indices.slice(0, total),
    values: values.slice(0, total),
  };
}

/** Copies number `index` of `rows` into `row`. */
export function readRow(rows: FeatureRows, index: number, row: FeatureRow): void {
  const { denseCount, dense, offsets, indices, values } = rows;
  for (let column = 0; column < denseCount; column++) row.dense[column] = dense[index * denseCount + column];
  row.count = offsets[index + 1] - offsets[index];
  for (let entry = 0; entry < row.count; entry++) {
    row.indices[entry] = indices[offsets[index] + entry];
    row.values[entry] = values[offsets[index] + entry];
  }
}

export function selectRows(rows: FeatureRows, chosen: ArrayLike<number>): FeatureRows {
  return collectRows(rows, chosen.length, (index, row) => readRow(rows, chosen[index], row));
}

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

/** A classifier's probabilities, or its scores before calibration: three for each row. */
export async function predictRows(
  parts: Parts,
  rows: FeatureRows,
  wanted: 'probabilities' | 'scores' = 'probabilities',
): Promise<Float64Array> {
  const classifier = await createClassifier(new PartsReader(parts), rows);
  const probabilities = new Float64Array(CLASS_COUNT);
  const all = new Float64Array(CLASS_COUNT * rows.count);
  for (let row = 0; row < rows.count; row++) {
    readRow(rows, row, classifier.row);
    classifier.score(probabilities);
    all.set(wanted === 'scores' ? classifier.scores : probabilities, CLASS_COUNT * row);
  }
  return all;
}
