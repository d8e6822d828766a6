import { FIRST_WORD_ROW, GRAM_COUNT } from '#generated/wasm/network';
import type { PartsReader } from '../../base/parts.js';

/** The words that a default model knows, in any letter case. */
export type Vocabulary = {
  /** Packed, the most frequent first. */
  words: Uint8Array;
  /** Each word's row. Rarer words share theirs with words that act alike. */
  rows: Int32Array;
  rowCount: number;
  /** Words in the rows before this one must never differ in sentiment, as the names of religions must not. */
  fixedRows: number;
  gramWeights: Int8Array;
};

export const MOST_ROWS = 250_000;

export function readVocabulary(parts: PartsReader): Vocabulary {
  const rowCount = parts.integer('rowCount', FIRST_WORD_ROW, MOST_ROWS);
  return {
    words: parts.array('words', Uint8Array),
    rows: parts.indices('rows', Int32Array, rowCount),
    rowCount,
    fixedRows: parts.integer('fixedRows', FIRST_WORD_ROW, rowCount),
    gramWeights: parts.array('gramWeights', Int8Array, GRAM_COUNT),
  };
}
