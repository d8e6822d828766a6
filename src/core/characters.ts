import wasm, { BUCKET_BYTES } from '#generated/wasm/characters';
import { CLASS_COUNT, NEGATIVE, NEUTRAL, POSITIVE } from '../base/labels.js';
import { Kernel } from './kernel.js';

/** A cost is a negative logarithm to base 2, stored as a whole number of these steps. */
export const STEPS_PER_BIT = 12;
/** The most n-grams of a set of models, the empty one included. Their table then fits a core's own cache. */
export const MOST_GRAMS = 2 ** 15;

/** The kernel reads the eight bytes that end at each position. */
const LEADING_ZEROS = 8;
const GRAMS_PER_BUCKET = 2;
const VECTOR_LANES = 4;
/**
 * English costs about 3 bits a byte and another script up to 18, which a linear classifier would take for strong
 * evidence. Past this mean, the three entropies are scaled down together.
 */
const HIGHEST_MEAN_ENTROPY = 6;

/** The n-grams of three models as one trie in breadth-first order. Node 0 is the empty n-gram. */
export type Grams = {
  childCounts: Uint8Array;
  lastBytes: Uint8Array;
  /** For each node and class, what the last byte costs after the others. Node 0 has the cost of an unknown byte. */
  costs: Uint8Array;
};

/** A character n-gram language model for each class. */
export interface CharacterModels {
  /** Where the caller writes the text to score. It holds no zero byte, and scoring puts it in lower case. */
  readonly text: Uint8Array;
  /** Writes each model's cross-entropy, in bits a byte, on the first `length` bytes of `text`. Byte 0 is given. */
  crossEntropies(length: number, into: Float32Array, offset: number): void;
}

/** Any bytes make valid `grams`, provided that the arrays have the same number of nodes, and at least one. */
export async function createCharacterModels(grams: Grams, textCapacity: number): Promise<CharacterModels> {
  const nodeCount = grams.lastBytes.length;
  const bucketCount = 2 ** Math.ceil(Math.log2(Math.ceil(nodeCount / GRAMS_PER_BUCKET)));
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    ...grams,
    slots: [Uint8Array, bucketCount * BUCKET_BYTES],
    keys: [Float64Array, nodeCount],
    text: [Uint8Array, LEADING_ZEROS + textCapacity],
    pending: [Float64Array, textCapacity],
    totals: [Int32Array, VECTOR_LANES],
  });
  // Unknown to whoever writes a model file, so that they cannot pile n-grams on one bucket.
  const seed = Math.random() * 2 ** 31;
  exports.loadGrams(at.slots, arrays.slots.length, seed, nodeCount, at.childCounts, at.lastBytes, at.costs, at.keys);
  const { sumCosts } = exports;
  const { totals } = arrays;
  return {
    text: arrays.text.subarray(LEADING_ZEROS),
    crossEntropies(length, into, offset) {
      sumCosts(at.text + LEADING_ZEROS, length, at.costs, at.pending, at.totals);
      const meanTotal = (totals[POSITIVE] + totals[NEUTRAL] + totals[NEGATIVE]) / CLASS_COUNT;
      const divisor = Math.max(STEPS_PER_BIT * (length - 1), meanTotal / HIGHEST_MEAN_ENTROPY);
      for (let label = 0; label < CLASS_COUNT; label++) into[offset + label] = totals[label] / divisor;
    },
  };
}
