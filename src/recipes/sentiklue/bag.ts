import type { PartsReader } from '../../base/parts.js';
import type { FeatureRow } from '../../core/feature-row.js';
import { PairTable } from './pair-table.js';

/** The terms of an unknown word are -2 and -1. */
const UNKNOWN_TERMS = 2;

/** The bag of words: a feature for each known term, then one for each known pair of neighbours; 1 if it occurs. */
export class Bag {
  readonly size: number;
  /** By term plus `UNKNOWN_TERMS`; -1 for a term that is no feature. */
  private readonly unigrams: Int32Array;
  private readonly unigramCount: number;
  /** Pairs of unigrams. */
  private readonly bigrams: PairTable;
  /** By feature plus one: 1, unless it is in the row that is being filled. Always 0 for -1. */
  private readonly isNew: Uint8Array;

  constructor(parts: PartsReader, wordCount: number) {
    const terms = parts.indices('terms', Int32Array, 2 * wordCount);
    const firsts = parts.indices('firsts', Int32Array, terms.length);
    const seconds = parts.indices('seconds', Int32Array, terms.length, firsts.length);
    this.unigrams = new Int32Array(2 * wordCount + UNKNOWN_TERMS).fill(-1);
    for (let index = 0; index < terms.length; index++) this.unigrams[terms[index] + UNKNOWN_TERMS] = index;
    this.bigrams = new PairTable(2 * firsts.length);
    for (let index = 0; index < firsts.length; index++) this.bigrams.add(firsts[index], seconds[index]);
    this.unigramCount = terms.length;
    this.size = terms.length + firsts.length;
    this.isNew = new Uint8Array(this.size + 1).fill(1, 1);
  }

  /** Sets the sparse part of `row` from the first `count` of `terms`. No branch hangs on a look-up, which is faster. */
  fill(terms: Int32Array, count: number, row: FeatureRow): void {
    const { unigrams, bigrams, unigramCount, isNew } = this;
    const { indices, values } = row;
    let size = 0;
    let previous = -1;
    for (let index = 0; index < count; index++) {
      const unigram = unigrams[terms[index] + UNKNOWN_TERMS];
      const pair = bigrams.find(previous, unigram);
      size = this.append(unigram, indices, size);
      size = this.append((unigramCount + pair) | (pair >> 31), indices, size);
      previous = unigram;
    }
    for (let entry = 0; entry < size; entry++) {
      values[entry] = 1;
      isNew[indices[entry] + 1] = 1;
    }
    row.count = size;
  }

  /** Returns the new size, which is the old one if `feature` is -1 or is there already. */
  private append(feature: number, indices: Int32Array, size: number): number {
    indices[size] = feature;
    const added = this.isNew[feature + 1];
    this.isNew[feature + 1] = 0;
    return size + added;
  }
}
