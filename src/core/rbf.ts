import wasm, { BLOCK_VECTORS, QUERY_BYTES } from '#generated/wasm/rbf';
import { CLASS_COUNT } from '../base/labels.js';
import { type Classifier, type FeatureRow, ROW_CAPACITY } from './feature-row.js';
import { Kernel } from './kernel.js';

const BATCH_CAPACITY = 8;

/** Vectors are numbered in 16 bits, padding included. */
export const MOST_SUPPORT_VECTORS = 2 ** 16 - CLASS_COUNT * BLOCK_VECTORS;

/** While vectors and rows are no longer than these, their squared distances fit in 32 bits. */
export const LONGEST_VECTOR = 2 ** 14;
export const LONGEST_ROW = 2 ** 15 - 1;

/** A C-SVC whose support vectors are whole numbers, sorted by class. */
export type SupportVectors = {
  /** Class `c` has the vectors from `classStarts[c]` up to `classStarts[c + 1]`. */
  classStarts: Int32Array;
  /** Feature after feature, which compresses best. */
  dense: Int16Array;
  /** Sparse feature `f` has the `vectors` and `values` from `offsets[f]` up to `offsets[f + 1]`. */
  offsets: Int32Array;
  vectors: Uint16Array;
  values: Int16Array;
  /** Two for each vector: against each other class, in the classes' order. */
  coefficients: Float64Array;
  /** What is subtracted from the decision values of the pairs of classes 0-1, 0-2 and 1-2. */
  rho: Float64Array;
};

export interface RbfClassifier extends Classifier {
  /** LIBSVM's decision values for the pairs of classes 0-1, 0-2 and 1-2, of the row that `score` last took. */
  readonly decisions: Float64Array;
}

/** Where each vector lies, and each class starts, once the classes are padded to whole blocks. */
function pad(classStarts: Int32Array): { places: Int32Array; paddedStarts: Int32Array } {
  const places = new Int32Array(classStarts[CLASS_COUNT]);
  const paddedStarts = new Int32Array(CLASS_COUNT + 1);
  for (let label = 0; label < CLASS_COUNT; label++) {
    const size = classStarts[label + 1] - classStarts[label];
    for (let rank = 0; rank < size; rank++) places[classStarts[label] + rank] = paddedStarts[label] + rank;
    paddedStarts[label + 1] = paddedStarts[label] + Math.ceil(size / BLOCK_VECTORS) * BLOCK_VECTORS;
  }
  return { places, paddedStarts };
}

const SAMPLE_STRIDE = 16;

/** A pair of features is skipped when a row has neither, so features are paired with others that are as often 0. */
function orderByUse(dense: Int16Array, denseCount: number, pairCount: number): Int32Array {
  const count = dense.length / denseCount;
  const uses = new Int32Array(2 * pairCount);
  for (let feature = 0; feature < denseCount; feature++) {
    for (let vector = 0; vector < count; vector += SAMPLE_STRIDE)
      if (dense[feature * count + vector] !== 0) uses[feature]++;
  }
  return Int32Array.from(uses.keys()).sort((one, other) => uses[other] - uses[one] || one - other);
}

type Arranged = { postedVectors: Uint16Array; squaredNorms: Int32Array; coefficients: Float64Array };

/** Moves the sparse values and the coefficients to the vectors' padded `places`. */
function arrange({ vectors, values, coefficients }: SupportVectors, places: Int32Array, arranged: Arranged): void {
  for (let posting = 0; posting < vectors.length; posting++) {
    arranged.postedVectors[posting] = places[vectors[posting]];
    arranged.squaredNorms[places[vectors[posting]]] += values[posting] * values[posting];
  }
  for (let vector = 0; vector < places.length; vector++) {
    const first = 2 * places[vector] - (places[vector] & 1);
    arranged.coefficients[first] = coefficients[2 * vector];
    arranged.coefficients[first + 2] = coefficients[2 * vector + 1];
  }
}

/** `snap` turns a row's values into whole numbers. */
export async function createRbfClassifier(
  support: SupportVectors,
  denseCount: number,
  gamma: number,
  calibration: Float64Array,
  snap: (row: FeatureRow) => void,
): Promise<RbfClassifier> {
  const pairCount = Math.ceil(denseCount / 2);
  const { places, paddedStarts } = pad(support.classStarts);
  const paddedCount = paddedStarts[CLASS_COUNT];
  const results = [Float64Array, CLASS_COUNT * BATCH_CAPACITY] as const;
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    pairRows: [Int16Array, 2 * pairCount * paddedCount],
    squaredNorms: [Int32Array, paddedCount],
    paddedStarts,
    places,
    column: [Int16Array, places.length],
    featureOrder: orderByUse(support.dense, denseCount, pairCount),
    offsets: support.offsets,
    postedVectors: [Uint16Array, support.vectors.length],
    postedValues: support.values,
    coefficients: [Float64Array, 2 * paddedCount],
    rho: support.rho,
    calibration,
    queries: [Uint8Array, QUERY_BYTES * BATCH_CAPACITY],
    pairs: [Int32Array, 2 * pairCount * BATCH_CAPACITY],
    products: [Int32Array, paddedCount * BATCH_CAPACITY],
    dense: [Float32Array, 2 * pairCount],
    indices: [Int32Array, ROW_CAPACITY],
    values: [Float32Array, ROW_CAPACITY],
    decisions: results,
    scores: results,
    probabilities: results,
  });
  exports.setDense(at.pairRows, at.featureOrder, pairCount, paddedCount, at.squaredNorms);
  exports.setSparse(at.offsets, at.postedVectors, at.postedValues);
  exports.setKernel(gamma, at.coefficients, at.paddedStarts);
  exports.setQueries(at.queries, BATCH_CAPACITY, at.pairs, at.products);
  for (const [rank, feature] of arrays.featureOrder.entries()) {
    const values = support.dense.subarray(feature * places.length, (feature + 1) * places.length);
    arrays.column.set(values);
    exports.placeFeature(rank, at.column, at.places, values.length);
  }
  arrange(support, places, arrays);

  const row = { dense: arrays.dense.subarray(0, denseCount), indices: arrays.indices, values: arrays.values, count: 0 };
  const batch = {
    capacity: BATCH_CAPACITY,
    put(slot: number): void {
      snap(row);
      exports.put(slot, at.dense, at.indices, at.values, row.count);
    },
    score(count: number, probabilities: Float64Array): void {
      exports.score(count, at.rho, at.calibration, at.decisions, at.scores, at.probabilities);
      for (let index = 0; index < CLASS_COUNT * count; index++) probabilities[index] = arrays.probabilities[index];
    },
  };
  return {
    row,
    scores: arrays.scores.subarray(0, CLASS_COUNT),
    decisions: arrays.decisions.subarray(0, CLASS_COUNT),
    batch,
    score(probabilities) {
      batch.put(0);
      batch.score(1, probabilities);
    },
  };
}
