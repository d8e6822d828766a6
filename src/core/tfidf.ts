import wasm from '#generated/wasm/tfidf';
import type { FeatureRow, RowShape } from './feature-row.js';
import { Kernel } from './kernel.js';

interface Exports {
  LANES: WebAssembly.Global;
  LEXICON_VALUES: WebAssembly.Global;
  TAG_VALUES: WebAssembly.Global;
  UNLISTED: WebAssembly.Global;
  lexiconValues(readings: number, count: number, scores: number, width: number, values: number): void;
  tagValues(groups: number, count: number, values: number): void;
  inverseFrequencies(documents: number, frequencies: number, count: number, idf: number): void;
  tfidf(terms: number, count: number, tf: number, idf: number, seen: number, indices: number, values: number): number;
}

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
export class FeatureVectors {
  readonly shape: RowShape;
  /** For each word of a message: its reading, its term or -1, and the group of its tag (8 is none). */
  readonly readings: Int32Array;
  readonly terms: Int32Array;
  readonly tagGroups: Uint8Array;

  private readonly exports: Exports;
  private readonly arrays;
  private readonly scheme: number;
  private readonly lexica: number;
  private readonly width: number;
  private readonly valuesPerLexicon: number;
  private readonly tagValues: number;
  private readonly unlisted: number;

  static async create(settings: VectorSettings): Promise<FeatureVectors> {
    return new FeatureVectors(await Kernel.compile<Exports>(wasm), settings);
  }

  private constructor(kernel: Kernel<Exports>, settings: VectorSettings) {
    const { lexica, countsTags, tf, documents, frequencies, words, readings } = settings;
    const { LANES, LEXICON_VALUES, TAG_VALUES, UNLISTED } = kernel.instantiate({}).exports;
    this.scheme = TERM_FREQUENCIES.indexOf(tf);
    this.lexica = lexica;
    this.width = Math.ceil(lexica / LANES.value) * LANES.value;
    this.valuesPerLexicon = LEXICON_VALUES.value;
    this.tagValues = countsTags ? TAG_VALUES.value : 0;
    this.unlisted = UNLISTED.value;
    this.shape = { denseCount: lexica * this.valuesPerLexicon + this.tagValues, sparseCount: frequencies.length };
    const { exports, arrays } = kernel.instantiate({
      frequencies,
      idf: [Float32Array, frequencies.length],
      readings: [Int32Array, words],
      terms: [Int32Array, words],
      tagGroups: [Uint8Array, words],
      indices: [Int32Array, words],
      values: [Float32Array, words],
      byLexicon: [Float32Array, this.width * this.valuesPerLexicon],
      byTag: [Float32Array, TAG_VALUES.value + 1],
      occurrences: [Uint16Array, frequencies.length],
      scores: [Float32Array, this.width * readings],
    });
    exports.inverseFrequencies(documents, arrays.frequencies.byteOffset, frequencies.length, arrays.idf.byteOffset);
    this.exports = exports;
    this.arrays = arrays;
    this.readings = arrays.readings;
    this.terms = arrays.terms;
    this.tagGroups = arrays.tagGroups;
  }

  /** Sets a reading's score in each lexicon: from 0 to 1, or NaN where it has none. */
  setScores(reading: number, scores: Float64Array): void {
    for (let lexicon = 0; lexicon < this.lexica; lexicon++) {
      const score = scores[lexicon];
      this.arrays.scores[reading * this.width + lexicon] = Number.isNaN(score) ? this.unlisted : score;
    }
  }

  /** Writes the features of the first `count` words. */
  build(count: number, row: FeatureRow): void {
    const { exports, width, lexica, valuesPerLexicon } = this;
    const { readings, terms, tagGroups, scores, byLexicon, byTag, idf, occurrences, indices, values } = this.arrays;
    exports.lexiconValues(readings.byteOffset, count, scores.byteOffset, width, byLexicon.byteOffset);
    exports.tagValues(tagGroups.byteOffset, count, byTag.byteOffset);
    row.count = exports.tfidf(
      terms.byteOffset,
      count,
      this.scheme,
      idf.byteOffset,
      occurrences.byteOffset,
      indices.byteOffset,
      values.byteOffset,
    );
    let column = 0;
    for (let lexicon = 0; lexicon < lexica; lexicon++) {
      for (let value = 0; value < valuesPerLexicon; value++) row.dense[column++] = byLexicon[value * width + lexicon];
    }
    for (let group = 0; group < this.tagValues; group++) row.dense[column++] = byTag[group];
    for (let entry = 0; entry < row.count; entry++) {
      row.indices[entry] = indices[entry];
      row.values[entry] = values[entry];
    }
  }
}
