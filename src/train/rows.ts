import { createRow, type FeatureRow, type FeatureRows, type RowShape } from '../core/feature-row.js';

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
