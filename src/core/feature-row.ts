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
