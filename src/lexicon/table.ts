/*
 * Lexica as a model keeps them: one sorted list of keys, and a column of 16-bit scores for each lexicon.
 *
 *   key           afinn   sentiwords
 *   "abandon\t*"  -2000   ABSENT        a wildcard
 *   "just"       ABSENT     2854        0.2854, since this column's scale is 10,000
 *   "just\tr"    ABSENT     1800        as an adverb
 */
import type { PartsReader } from '../base/parts.js';
import type { WordClass } from '../text/normalise/lemmatizer.js';
import { WordTable } from '../text/words/word-table.js';
import { withoutSelectors } from './lexicon.js';

export const ABSENT = -32_768;
export const MOST_LEXICA = 64;
export const QUALIFIER = '\t';
export const WILDCARD_KEY = `${QUALIFIER}*`;
export const LONGEST_PREFIX = 64;

export interface StoredLexicon {
  name: string;
  licence?: string;
  /** The lowest and the highest of its scores. */
  least: number;
  most: number;
  /** A stored number is the score times this. */
  scale: number;
  column: Int16Array;
}

/** Finds a word's score in each of a model's lexica. It works on strings: callers cache what they find. */
export class LexiconTable {
  readonly lexica: StoredLexicon[];
  readonly keys: WordTable;
  private readonly longestPrefix: number;
  private readonly hasSenses: boolean;

  /** Reads what `packLexica` made. */
  constructor(parts: PartsReader) {
    this.keys = WordTable.unpack(parts.array('keys', Uint8Array));
    this.longestPrefix = parts.integer('longestPrefix', 0, LONGEST_PREFIX);
    this.hasSenses = parts.flag('hasSenses');
    this.lexica = parts.sections('lexica', MOST_LEXICA).map((lexicon) => ({
      name: lexicon.string('name'),
      licence: lexicon.has('licence') ? lexicon.string('licence') : undefined,
      least: lexicon.number('least'),
      most: lexicon.number('most'),
      scale: lexicon.number('scale', 1e-3, 1e9),
      column: lexicon.array('column', Int16Array, this.keys.size),
    }));
  }

  /**
   * Writes the published score of `word` in each lexicon, or NaN, and says whether any had it. Give words in lower case
   * and emoticons as written. The score for the word's class comes first, then the word's, then the longest wildcard's.
   */
  lookUp(word: string, scores: Float64Array, wordClass?: WordClass): boolean {
    const key = withoutSelectors(word);
    const lowerCase = key.toLowerCase();
    scores.fill(Number.NaN, 0, this.lexica.length);
    let found = this.hasSenses && wordClass ? this.fill(key + QUALIFIER + wordClass, scores) : 0;
    found += this.fill(key, scores);
    if (lowerCase !== key) found += this.fill(lowerCase, scores);
    for (let length = Math.min(lowerCase.length, this.longestPrefix); length > 1; length--) {
      found += this.fill(lowerCase.slice(0, length) + WILDCARD_KEY, scores);
    }
    return found > 0;
  }

  /** Writes the key's scores where there is none yet, and counts them. */
  private fill(key: string, scores: Float64Array): number {
    const id = this.keys.findWord(key);
    let filled = 0;
    for (let index = 0; id >= 0 && index < this.lexica.length; index++) {
      const { column, scale } = this.lexica[index];
      if (column[id] === ABSENT || !Number.isNaN(scores[index])) continue;
      scores[index] = column[id] / scale;
      filled++;
    }
    return filled;
  }
}
