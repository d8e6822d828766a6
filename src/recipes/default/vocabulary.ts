import type { PartsReader } from '../../base/parts.js';
import { WordTable } from '../../text/words/word-table.js';
import { FIRST_WORD_ROW } from './rows.js';
import { GRAM_COUNT } from './spelling.js';

export type VocabularyParts = {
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

/** The words that a default model knows, in any letter case. */
export class Vocabulary {
  readonly table: WordTable;
  readonly parts: VocabularyParts;

  constructor(parts: PartsReader) {
    const words = parts.array('words', Uint8Array);
    const rowCount = parts.integer('rowCount', FIRST_WORD_ROW, MOST_ROWS);
    this.table = WordTable.unpack(words, { ignoreCase: true });
    const rows = parts.indices('rows', Int32Array, rowCount, this.table.size);
    const fixedRows = parts.integer('fixedRows', FIRST_WORD_ROW, rowCount);
    this.parts = { words, rows, rowCount, fixedRows, gramWeights: parts.array('gramWeights', Int8Array, GRAM_COUNT) };
  }
}
