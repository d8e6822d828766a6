import wasm from '#generated/wasm/rbf';
import { CLASS_COUNT } from '../base/labels.js';
import { type FeatureRow, ROW_CAPACITY } from './feature-row.js';
import { Kernel } from './kernel.js';

interface Exports {
  setDense(blocks: number, pairCount: number, paddedCount: number, squaredNorms: number): void;
  setSparse(offsets: number, vectors: number, values: number): void;
  setKernel(gamma: number, coefficients: number, classEnds: number): void;
  setQueries(queries: number, capacity: number, pairs: number, products: number): void;
  put(slot: number, dense: number, indices: number, values: number, count: number): void;
  score(count: number, rho: number, calibration: number, decisions: number, scores: number, out: number): void;
}

/** These two fix the layout that assembly/rbf.ts describes. */
const BLOCK_VECTORS = 32;
const QUERY_BYTES = 64;

export const RBF_BATCH_CAPACITY = 8;

/** Vectors are numbered in 16 bits. */
export const MOST_SUPPORT_VECTORS = 2 ** 16;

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

/** Fill `row` with whole numbers and `put` it, for up to `RBF_BATCH_CAPACITY` rows; then `score` them. */
export interface RbfMachine {
  readonly row: FeatureRow;
  /** These three hold three values for each slot. */
  readonly decisions: Float64Array;
  readonly scores: Float64Array;
  readonly probabilities: Float64Array;
  put(slot: number): void;
  score(count: number): void;
}

function arrange(support: SupportVectors, denseCount: number, blocks: Int16Array, squaredNorms: Int32Array): void {
  const { dense, vectors, values } = support;
  const count = support.classStarts[CLASS_COUNT];
  const blockLength = blocks.length / (squaredNorms.length / BLOCK_VECTORS);
  for (let feature = 0; feature < denseCount; feature++) {
    const start = (feature >> 1) * 2 * BLOCK_VECTORS + (feature & 1);
    for (let vector = 0; vector < count; vector++) {
      const value = dense[feature * count + vector];
      blocks[start + Math.trunc(vector / BLOCK_VECTORS) * blockLength + 2 * (vector % BLOCK_VECTORS)] = value;
      squaredNorms[vector] += value * value;
    }
  }
  for (let posting = 0; posting < vectors.length; posting++) squaredNorms[vectors[posting]] += values[posting] ** 2;
}

export async function createRbfMachine(
  support: SupportVectors,
  denseCount: number,
  gamma: number,
  calibration: Float64Array,
): Promise<RbfMachine> {
  const pairCount = Math.ceil(denseCount / 2);
  const paddedCount = Math.ceil(support.classStarts[CLASS_COUNT] / BLOCK_VECTORS) * BLOCK_VECTORS;
  const results = [Float64Array, CLASS_COUNT * RBF_BATCH_CAPACITY] as const;
  const { exports, arrays } = (await Kernel.compile<Exports>(wasm)).instantiate({
    blocks: [Int16Array, 2 * pairCount * paddedCount],
    squaredNorms: [Int32Array, paddedCount],
    classEnds: support.classStarts.subarray(1),
    offsets: support.offsets,
    postedVectors: support.vectors,
    postedValues: support.values,
    coefficients: support.coefficients,
    rho: support.rho,
    calibration,
    queries: [Uint8Array, QUERY_BYTES * RBF_BATCH_CAPACITY],
    pairs: [Int32Array, 2 * pairCount * RBF_BATCH_CAPACITY],
    products: [Int32Array, paddedCount * RBF_BATCH_CAPACITY],
    dense: [Float32Array, 2 * pairCount],
    indices: [Int32Array, ROW_CAPACITY],
    values: [Float32Array, ROW_CAPACITY],
    decisions: results,
    scores: results,
    probabilities: results,
  });
  const at = (name: keyof typeof arrays): number => arrays[name].byteOffset;
  arrange(support, denseCount, arrays.blocks, arrays.squaredNorms);
  exports.setDense(at('blocks'), pairCount, paddedCount, at('squaredNorms'));
  exports.setSparse(at('offsets'), at('postedVectors'), at('postedValues'));
  exports.setKernel(gamma, at('coefficients'), at('classEnds'));
  exports.setQueries(at('queries'), RBF_BATCH_CAPACITY, at('pairs'), at('products'));

  const row = { dense: arrays.dense.subarray(0, denseCount), indices: arrays.indices, values: arrays.values, count: 0 };
  return {
    row,
    decisions: arrays.decisions,
    scores: arrays.scores,
    probabilities: arrays.probabilities,
    put: (slot) => exports.put(slot, at('dense'), at('indices'), at('values'), row.count),
    score: (count) =>
      exports.score(count, at('rho'), at('calibration'), at('decisions'), at('scores'), at('probabilities')),
  };
}
