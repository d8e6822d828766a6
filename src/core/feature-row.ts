/** How many features a row has: a leading block that is mostly filled, then a wide block that is mostly zero. */
export type RowShape = {
  denseCount: number;
  sparseCount: number;
};

/** The most sparse features that one row can hold. */
export const ROW_CAPACITY = 1024;

/** One message's features. It is reused: an extractor overwrites all of `dense` and sets `count`. */
export interface FeatureRow {
  readonly dense: Float32Array;
  /** The first `count` are distinct, in any order, and lie in [0, sparseCount). */
  readonly indices: Int32Array;
  readonly values: Float32Array;
  count: number;
}

export function createRow(denseCount: number): FeatureRow {
  return {
    dense: new Float32Array(denseCount),
    indices: new Int32Array(ROW_CAPACITY),
    values: new Float32Array(ROW_CAPACITY),
    count: 0,
  };
}

/** Takes feature rows to calibrated probabilities, one for each of `LABELS`. */
export interface Classifier {
  /** Where the features of the next message are written. Scoring may change it. */
  readonly row: FeatureRow;
  /** The learner's own score for each class, before calibration, of the row that `score` last took. */
  readonly scores: Float64Array;
  score(probabilities: Float64Array): void;
  /** Present if several rows are scored faster together. A call of `score` above overwrites slot 0. */
  readonly batch?: {
    readonly capacity: number;
    /** Takes `row` as number `slot`. */
    put(slot: number): void;
    score(count: number, probabilities: Float64Array): void;
  };
}

/** Many rows, as plain data that can be sent to a worker. */
export interface FeatureRows extends RowShape {
  count: number;
  /** Row after row. */
  dense: Float32Array;
  /** Row `r` has the `indices` and `values` from `offsets[r]` up to `offsets[r + 1]`. */
  offsets: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}

/** The sparse block by feature: `f` has the `rows` and `values` from `offsets[f]` up to `offsets[f + 1]`. */
export function invertSparse(
  source: FeatureRows,
  { offsets, rows, values }: { offsets: Int32Array; rows: Int32Array | Uint16Array; values: Float32Array | Int16Array },
): void {
  for (let entry = 0; entry < source.indices.length; entry++) offsets[source.indices[entry] + 1]++;
  for (let feature = 0; feature < source.sparseCount; feature++) offsets[feature + 1] += offsets[feature];
  const next = offsets.slice();
  for (let row = 0; row < source.count; row++) {
    for (let entry = source.offsets[row]; entry < source.offsets[row + 1]; entry++) {
      const place = next[source.indices[entry]]++;
      rows[place] = row;
      values[place] = source.values[entry];
    }
  }
}

/** Writes the dense block feature after feature. */
export function transposeDense({ count, denseCount, dense }: FeatureRows, columns: Float32Array | Int16Array): void {
  for (let row = 0; row < count; row++) {
    for (let feature = 0; feature < denseCount; feature++) {
      columns[feature * count + row] = dense[row * denseCount + feature];
    }
  }
}

/** Solves the three one-against-the-rest problems of some rows. */
export interface LinearSolver {
  /** A lane for each class, and one unused, for each row: its cost if it is of the lane's class, and otherwise minus its cost; 0 leaves it out. */
  readonly costs: Float32Array;
  /** As many lanes for the intercept, for each dense feature and for each sparse one. */
  readonly weights: Float32Array;
  /** If `warm`, it may start from the last solution. */
  solve(warm: boolean): void;
}
