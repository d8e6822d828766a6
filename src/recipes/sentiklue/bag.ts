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
  /** All 0, except while a row is being filled. */
  private readonly isInRow: Uint8Array;

  constructor(parts: PartsReader, wordCount: number) {
    const terms = parts.indices('terms', Int32Array, 2 * wordCount);
    const firsts = parts.indices('firsts', Int32Array, terms.length);
    const seconds = parts.indices('seconds', Int32Array, terms.length, firsts.length);
    this.unigrams = new Int32Array(2 * wordCount + UNKNOWN_TERMS).fill(-1);
    for (let index = 0; index < terms.length; index++) this.unigrams[terms[index] + UNKNOWN_TERMS] = index;
    this.bigrams = new PairTable(firsts.length);
    for (let index = 0; index < firsts.length; index++) this.bigrams.add(firsts[index], seconds[index]);
    this.unigramCount = terms.length;
    this.size = terms.length + firsts.length;
    this.isInRow = new Uint8Array(this.size);
  }

  /** Sets the sparse part of `row` from the first `count` of `terms`. */
  fill(terms: Int32Array, count: number, row: FeatureRow): void {
    const { unigrams, bigrams, unigramCount, isInRow } = this;
    const { indices, values } = row;
    let found = 0;
    let previous = -1;
    for (let index = 0; index < count; index++) {
      const unigram = unigrams[terms[index] + UNKNOWN_TERMS];
      const pair = (previous | unigram) < 0 ? -1 : bigrams.find(previous, unigram);
      // What was not found is overwritten by the next feature, which is faster than a branch.
      indices[found] = unigram;
      found += ~unigram >>> 31;
      indices[found] = unigramCount + pair;
      found += ~pair >>> 31;
      previous = unigram;
    }
    let distinct = 0;
    for (let entry = 0; entry < found; entry++) {
      const feature = indices[entry];
      if (isInRow[feature]) continue;
      isInRow[feature] = 1;
      indices[distinct] = feature;
      values[distinct++] = 1;
    }
    for (let entry = 0; entry < distinct; entry++) isInRow[indices[entry]] = 0;
    row.count = distinct;
  }
}
