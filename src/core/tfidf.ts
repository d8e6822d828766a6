import wasm, { LANES, LEXICON_VALUES, TAG_VALUES, UNLISTED } from '#generated/wasm/tfidf';
import type { FeatureRow, RowShape } from './feature-row.js';
import { Kernel } from './kernel.js';

/** In the order in which the kernel numbers them. */
export const TERM_FREQUENCIES = ['raw', 'boolean', 'log'] as const;
export type TermFrequency = (typeof TERM_FREQUENCIES)[number];

export interface VectorSettings {
  lexica: number;
  countsTags: boolean;
  tf: TermFrequency;
  /** How many documents there were, and how many of them had each term. */
  documents: number;
  frequencies: Int32Array;
  /** The most words of a message. */
  words: number;
  /** How many readings it holds. */
  readings: number;
}

/** Builds SentiStorm's feature rows: seven values for each lexicon, eight for the tags, then sparse TF-IDF. */
export interface FeatureVectors {
  readonly shape: RowShape;
  /** For each word of a message: its reading, its term or -1, and the group of its tag (8 is none). */
  readonly readings: Int32Array;
  readonly terms: Int32Array;
  readonly tagGroups: Uint8Array;
  /** Sets a reading's score in each lexicon: from 0 to 1, or NaN where it has none. */
  setScores(reading: number, scores: Float64Array): void;
  /** Writes the features of the first `count` words. */
  build(count: number, row: FeatureRow): void;
}

export async function createFeatureVectors(settings: VectorSettings): Promise<FeatureVectors> {
  const { lexica, countsTags, documents, frequencies, words } = settings;
  const tf = TERM_FREQUENCIES.indexOf(settings.tf);
  const width = Math.ceil(lexica / LANES) * LANES;
  const tagValues = countsTags ? TAG_VALUES : 0;
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    frequencies,
    idf: [Float32Array, frequencies.length],
    readings: [Int32Array, words],
    terms: [Int32Array, words],
    tagGroups: [Uint8Array, words],
    indices: [Int32Array, words],
    values: [Float32Array, words],
    byLexicon: [Float32Array, width * LEXICON_VALUES],
    byTag: [Float32Array, TAG_VALUES + 1],
    occurrences: [Uint16Array, frequencies.length],
    scores: [Float32Array, width * settings.readings],
  });
  exports.inverseFrequencies(documents, at.frequencies, frequencies.length, at.idf);
  const { byLexicon, byTag, indices, values } = arrays;
  return {
    ...arrays,
    shape: { denseCount: lexica * LEXICON_VALUES + tagValues, sparseCount: frequencies.length },
    setScores(reading, scores) {
      for (let lexicon = 0; lexicon < lexica; lexicon++) {
        arrays.scores[reading * width + lexicon] = Number.isNaN(scores[lexicon]) ? UNLISTED : scores[lexicon];
      }
    },
    build(count, row) {
      exports.lexiconValues(at.readings, count, at.scores, width, at.byLexicon);
      exports.tagValues(at.tagGroups, count, at.byTag);
      row.count = exports.tfidf(at.terms, count, tf, at.idf, at.occurrences, at.indices, at.values);
      let column = 0;
      for (let lexicon = 0; lexicon < lexica; lexicon++) {
        for (let value = 0; value < LEXICON_VALUES; value++) row.dense[column++] = byLexicon[value * width + lexicon];
      }
      for (let group = 0; group < tagValues; group++) row.dense[column++] = byTag[group];
      for (let entry = 0; entry < row.count; entry++) {
        row.indices[entry] = indices[entry];
        row.values[entry] = values[entry];
      }
    },
  };
}
