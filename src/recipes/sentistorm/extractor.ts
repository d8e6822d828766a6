import type { PartsReader } from '../../base/parts.js';
import type { FeatureRow, RowShape } from '../../core/feature-row.js';
import { createFeatureVectors, type FeatureVectors, TERM_FREQUENCIES } from '../../core/tfidf.js';
import { LexiconTable } from '../../lexicon/table.js';
import type { Tokens } from '../../text/tokens.js';
import { WordTable } from '../../text/words/word-table.js';
import { CAPACITY, Lexemes, MOST_WORDS } from './lexemes.js';
import { ROLE_COUNT, ROLES, ScaledScores, TAG_GROUPS } from './reading.js';

const MOST_DOCUMENTS = 2 ** 31 - 1;

/** Takes tokens to feature rows, in training and in prediction. */
export class Extractor {
  readonly shape: RowShape;
  /** For each lexeme and role, the number of its reading plus one, or 0 before it is first needed. */
  private readonly readings = new Int32Array(CAPACITY * ROLE_COUNT);
  private readonly termOfReading = new Int32Array(CAPACITY);
  private readingCount = 0;
  private generation: number;

  static async open(parts: PartsReader): Promise<Extractor> {
    const lexica = new LexiconTable(parts.section('lexica'));
    const terms = WordTable.unpack(parts.array('terms', Uint8Array));
    const documents = parts.integer('documents', 0, MOST_DOCUMENTS);
    const frequencies = parts.indices('frequencies', Int32Array, documents + 1, terms.size);
    parts.check(!frequencies.includes(0), 'frequencies', 'holds a term of no document');
    const vectors = await createFeatureVectors({
      lexica: lexica.lexica.length,
      countsTags: parts.flag('countsTags'),
      tf: parts.choice('tf', TERM_FREQUENCIES),
      documents,
      frequencies,
      words: MOST_WORDS,
      readings: CAPACITY,
    });
    const lexemes = await Lexemes.open(parts);
    return new Extractor(lexemes, terms, new ScaledScores(lexica), vectors);
  }

  private constructor(
    readonly lexemes: Lexemes,
    readonly terms: WordTable,
    private readonly scores: ScaledScores,
    private readonly vectors: FeatureVectors,
  ) {
    this.shape = vectors.shape;
    this.generation = lexemes.generation;
  }

  /** Preprocesses and tags the tokens from `first` up to `end`, and writes their features. */
  extract(tokens: Tokens, first: number, end: number, row: FeatureRow): void {
    this.lexemes.readTokens(tokens, first, end).tag();
    this.writeRow(row);
  }

  /** Writes the features of the current message of `lexemes`, which has its tags. */
  writeRow(row: FeatureRow): void {
    const { ids, tags, count, generation } = this.lexemes;
    const { readings, termOfReading, vectors } = this;
    if (generation !== this.generation || this.readingCount + count > CAPACITY) this.clear();
    // Short loops with no branch let the processor fetch all the words' entries at once.
    const found = vectors.readings;
    for (let index = 0; index < count; index++) {
      found[index] = readings[ids[index] * ROLE_COUNT + ROLES[tags[index]]] - 1;
      vectors.tagGroups[index] = TAG_GROUPS[tags[index]];
    }
    for (let index = 0; index < count; index++) {
      if (found[index] < 0) found[index] = this.learn(ids[index], ROLES[tags[index]]);
    }
    for (let index = 0; index < count; index++) vectors.terms[index] = termOfReading[found[index]];
    vectors.build(count, row);
  }

  /** The number of a reading, which is made unless an earlier word of the message made it. */
  private learn(lexeme: number, role: number): number {
    const place = lexeme * ROLE_COUNT + role;
    if (this.readings[place] === 0) {
      const reading = this.lexemes.read(lexeme, role);
      this.termOfReading[this.readingCount] = reading.term ? this.terms.findWord(reading.term) : -1;
      this.vectors.setScores(this.readingCount++, this.scores.of(reading));
      this.readings[place] = this.readingCount;
    }
    return this.readings[place] - 1;
  }

  private clear(): void {
    this.readings.fill(0);
    this.readingCount = 0;
    this.generation = this.lexemes.generation;
  }
}
