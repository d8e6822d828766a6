/**
 * A `sentistorm` model as the five steps of the thesis, for running them apart or showing them. Each step takes what the
 * one before gave, and all of it is plain JSON. It is a list of segments: one for a tweet, several for a long text, none
 * for a blank one. The chain gives exactly the probabilities of `model.classify`.
 */

import { DataError, UsageError } from '../../base/errors.js';
import { FOREIGN, NEUTRAL, VERDICT_LENGTH } from '../../base/labels.js';
import { type Classifier, ROW_CAPACITY } from '../../core/feature-row.js';
import { TAGS, type Tag } from '../../tagger/tags.js';
import { TOKEN_KINDS, type TokenKind } from '../../text/kinds.js';
import { isEnglish } from '../../text/language/english.js';
import type { Span } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { RowScorer } from '../classifier/index.js';
import { SegmentMean } from '../pooling.js';
import type { Scorer } from '../scorer.js';
import { Extractor } from './extractor.js';
import { MOST_WORDS } from './lexemes.js';

interface Segment {
  /** How many tokens the segment had, which weighs it in a long text. */
  size: number;
  /** Present if the text is not English. If none of it is to be read, one segment of size 0 says so. */
  foreign?: true;
}

export interface WordSegment extends Segment {
  words: string[];
  kinds: TokenKind[];
}

export interface TaggedSegment extends WordSegment {
  tags: Tag[];
}

export interface FeatureSegment extends Segment {
  /** Seven values for each lexicon, then eight for the tags. */
  dense: number[];
  /** The TF-IDF vector: the numbers of its terms, and their weights. */
  indices: number[];
  values: number[];
}

const LARGEST_FEATURE = MOST_WORDS;

/** Segments may have come through a pipe, so they are checked before the core sees them. */
function check(condition: boolean, expected: string): void {
  if (!condition) throw new DataError(`a segment must have ${expected}`);
}

function numbered<T>(names: readonly T[], all: readonly T[], count: number, expected: string): number[] {
  const numbers = Array.isArray(names) ? names.map((name) => all.indexOf(name)) : [-1];
  check(numbers.length === count && !numbers.includes(-1), expected);
  return numbers;
}

function headOf({ size, foreign }: Segment): Segment {
  return foreign ? { size, foreign } : { size };
}

function kindsOf({ words, kinds }: WordSegment): number[] {
  const fits = Array.isArray(words) && words.length <= MOST_WORDS;
  check(fits && words.every((word) => typeof word === 'string' && word !== ''), `at most ${MOST_WORDS} words`);
  return numbered(kinds, TOKEN_KINDS, words.length, 'a kind for each word');
}

function areFeatures(values: number[], count: number): boolean {
  return Array.isArray(values) && values.length === count && values.every((x) => Math.abs(x) <= LARGEST_FEATURE);
}

/** What the stages need of a model's `Predictor`. */
interface Reader {
  scorer: Scorer;
  scan(text: string): Tokens;
  segmentsToRead(tokens: Tokens, first: number, end: number, english: boolean): Span[];
}

export class Stages {
  private readonly extractor: Extractor;
  private readonly classifier: Classifier;

  constructor(private readonly reader: Reader) {
    const { scorer } = reader;
    if (!(scorer instanceof RowScorer && scorer.features instanceof Extractor)) {
      throw new UsageError('only a model of the sentistorm recipe has five stages');
    }
    this.extractor = scorer.features;
    this.classifier = scorer.classifier;
  }

  /** The tokens' normal forms. */
  tokenize(text: string): WordSegment[] {
    const tokens = this.reader.scan(text);
    const english = isEnglish(tokens);
    const spans = this.reader.segmentsToRead(tokens, 0, tokens.count, english);
    return (english || spans.length > 0 ? spans : [{ first: 0, end: 0 }]).map(({ first, end }) => {
      const segment: WordSegment = {
        ...headOf({ size: end - first, foreign: !english || undefined }),
        words: [],
        kinds: [],
      };
      for (let index = first; index < end; index++) {
        segment.words.push(tokens.normal(index));
        segment.kinds.push(TOKEN_KINDS[tokens.kind(index)]);
      }
      return segment;
    });
  }

  /** The words that stand for the tokens. Each keeps its token's kind. */
  preprocess(segments: readonly WordSegment[]): WordSegment[] {
    return segments.map((segment) => {
      const rewritten: WordSegment = { ...headOf(segment), words: [], kinds: [] };
      for (const [index, kind] of kindsOf(segment).entries()) {
        for (const word of this.extractor.lexemes.preprocessor.rewrite(segment.words[index], kind)) {
          rewritten.words.push(word);
          rewritten.kinds.push(TOKEN_KINDS[kind]);
        }
      }
      return rewritten;
    });
  }

  tag(segments: readonly WordSegment[]): TaggedSegment[] {
    return segments.map((segment) => {
      const { tags } = this.extractor.lexemes.readWords(segment.words, kindsOf(segment)).tag();
      const { words, kinds } = segment;
      return { ...headOf(segment), words, kinds, tags: words.map((_, index) => TAGS[tags[index]]) };
    });
  }

  features(segments: readonly TaggedSegment[]): FeatureSegment[] {
    const { row } = this.classifier;
    return segments.map((segment) => {
      const { tags, count } = this.extractor.lexemes.readWords(segment.words, kindsOf(segment));
      tags.set(numbered(segment.tags, TAGS, count, 'a tag for each word'));
      this.extractor.writeRow(row);
      const [indices, values] = [row.indices, row.values].map((array) => Array.from(array.subarray(0, row.count)));
      return { ...headOf(segment), dense: Array.from(row.dense), indices, values };
    });
  }

  classify(segments: readonly FeatureSegment[]): Float64Array {
    const probabilities = new Float64Array(VERDICT_LENGTH);
    probabilities[NEUTRAL] = 1;
    const mean = new SegmentMean();
    for (const segment of segments) {
      if (segment.foreign) probabilities[FOREIGN] = 1;
      if (segment.foreign && segment.size === 0) return probabilities;
      this.readRow(segment);
      this.classifier.score(probabilities);
      mean.add(probabilities, 0, segment.size);
    }
    if (segments.length > 1) mean.write(probabilities);
    return probabilities;
  }

  /** The term that an index of a `FeatureSegment` stands for, such as `watch#v`. */
  term(index: number): string {
    return this.extractor.terms.word(index);
  }

  private readRow({ size, dense, indices, values }: FeatureSegment): void {
    const { denseCount, sparseCount } = this.extractor.shape;
    const isTerm = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < sparseCount;
    check(size >= 1 && size <= MOST_WORDS, 'its number of tokens');
    check(areFeatures(dense, denseCount), `${denseCount} dense features`);
    check(Array.isArray(indices) && indices.length <= ROW_CAPACITY && indices.every(isTerm), "this model's terms");
    check(areFeatures(values, new Set(indices).size) && values.length === indices.length, 'one weight for each term');
    const { row } = this.classifier;
    row.dense.set(dense);
    row.indices.set(indices);
    row.values.set(values);
    row.count = indices.length;
  }
}
