import { APOSTROPHE } from '../../text/ascii.js';
import { BYTE_CLASSES, DIGIT, isUpperByte, lowerByte, PADDING, widthOf } from '../../text/bytes.js';
import { ELLIPSIS, EMOJI, EMOTICON, HASHTAG, NUMBER, WORD } from '../../text/kinds.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import type { WordTable } from '../../text/words/word-table.js';
import { isInWord, partEnd, RunSplitter } from './compounds.js';
import { END_ROW, FIRST_KIND_ROW, HASHTAG_ROW, OTHER_ROW } from './rows.js';
import { FLAGS, guessRow, HAS_NON_LETTER, IS_ELONGATED, readSpelling } from './spelling.js';
import type { Vocabulary } from './vocabulary.js';

const MOST_ROWS_IN_TOKEN = 10;
/** Room for the longest segment, a row before it and the end. */
export const MOST_ROWS_IN_TEXT = MAX_SEGMENT_TOKENS * MOST_ROWS_IN_TOKEN + 2;
const LONGEST_SQUEEZED = 32;

const squeezed = new Uint8Array(LONGEST_SQUEEZED + PADDING);
const squeezedView = new DataView(squeezed.buffer);

/** Where token `index` ends for the vocabulary: an emoji counts without its tone or selector. */
export function spellingEnd(tokens: Tokens, index: number): number {
  const start = tokens.start(index);
  return tokens.kind(index) === EMOJI ? start + widthOf(tokens.bytes[start]) : tokens.end(index);
}

/** Turns tokens into rows of the word vectors, for training and prediction alike. It makes no strings. */
export class Encoder {
  private readonly table: WordTable;
  private readonly rowOfWord: Int32Array;
  private readonly gramWeights: Int8Array;
  private readonly splitter: RunSplitter;
  /** The rows of the unknown token at hand. */
  private readonly pieces = new Int32Array(MOST_ROWS_IN_TOKEN);
  private pieceCount = 0;

  constructor({ table, parts }: Vocabulary) {
    this.table = table;
    this.rowOfWord = parts.rows;
    this.gramWeights = parts.gramWeights;
    this.splitter = new RunSplitter(table, parts.words);
  }

  /** Writes the rows of tokens `first` up to `end`, then the end, into `rows` from `offset`. Returns where they stop. */
  encode(tokens: Tokens, first: number, end: number, rows: Int32Array, offset = 0): number {
    const { table, rowOfWord } = this;
    rows[offset] = table.prefetch(tokens, first, end);
    let count = offset;
    for (let index = first; index < end; index++) {
      const word = table.findToken(tokens, index);
      if (word >= 0) rows[count++] = rowOfWord[word];
      else if (tokens.kind(index) >= NUMBER) rows[count++] = FIRST_KIND_ROW + tokens.kind(index) - NUMBER;
      else {
        this.readUnknown(tokens, index, index > 0 && count > 0);
        for (let piece = 0; piece < this.pieceCount; piece++) rows[count++] = this.pieces[piece];
      }
    }
    rows[count] = END_ROW;
    return count + 1;
  }

  private readUnknown(tokens: Tokens, index: number, isInside: boolean): void {
    const kind = tokens.kind(index);
    const start = tokens.start(index);
    const end = tokens.end(index);
    this.pieceCount = 0;
    if (kind === EMOJI) this.pushWord(this.table.find(tokens.view, start, spellingEnd(tokens, index)));
    else if (kind === WORD) this.readUnknownWord(tokens, start, end, isInside && isCapitalised(tokens, start));
    else if (kind === HASHTAG) this.readHashtag(tokens, start, end);
    else if (kind === EMOTICON || kind === ELLIPSIS) this.pushSqueezed(tokens, start, end);
    if (this.pieceCount === 0) this.push(OTHER_ROW);
  }

  private readHashtag(tokens: Tokens, start: number, end: number): void {
    this.push(HASHTAG_ROW);
    if (!this.pushWord(this.table.find(tokens.view, start + 1, end))) this.readParts(tokens, start, end, true);
  }

  private readUnknownWord(tokens: Tokens, start: number, end: number, isName: boolean): void {
    const { bytes } = tokens;
    // Spelling says nothing of a word in another script.
    const reading = bytes[start] < 0x80 ? readSpelling(this.gramWeights, bytes, start, end) : HAS_NON_LETTER;
    const isCompound = reading & HAS_NON_LETTER && partEnd(bytes, start, end, false) < end;
    if (isCompound) this.readParts(tokens, start, end, false);
    else this.readMisspelt(tokens, start, end, isName ? reading & FLAGS : reading);
  }

  private readParts(tokens: Tokens, start: number, end: number, isHashtag: boolean): void {
    const { bytes } = tokens;
    for (let position = start; position < end && this.pieceCount < MOST_ROWS_IN_TOKEN;) {
      if (!isInWord(bytes[position])) {
        // The ending after an apostrophe is a word of the vocabulary, or says nothing.
        const next = bytes[position] === APOSTROPHE ? partEnd(bytes, position, end, isHashtag) : position + 1;
        if (next > position + 1) this.pushWord(this.table.find(tokens.view, position, next));
        position = next;
        continue;
      }
      const next = partEnd(bytes, position, end, isHashtag);
      const isKnown = this.pushWord(this.table.find(tokens.view, position, next));
      if (!isKnown && !(isHashtag && this.pushRun(tokens, position, next))) {
        this.readMisspelt(tokens, position, next, readSpelling(this.gramWeights, bytes, position, next));
      }
      position = next;
    }
  }

  private pushRun(tokens: Tokens, start: number, end: number): boolean {
    const count = this.splitter.split(tokens, start, end);
    for (let piece = 0; piece < count; piece++) this.pushWord(this.splitter.pieces[piece]);
    return count > 0;
  }

  private readMisspelt(tokens: Tokens, start: number, end: number, reading: number): void {
    const { bytes } = tokens;
    if (bytes[start] >= 0x80) this.push(OTHER_ROW);
    else if (BYTE_CLASSES[bytes[start]] === DIGIT) this.push(FIRST_KIND_ROW);
    else if (!(reading & IS_ELONGATED && this.pushSqueezed(tokens, start, end))) {
      this.push(guessRow(reading));
    }
  }

  /** Tries `goooood` as `good` and as `god`, and takes the more frequent of those that are words. */
  private pushSqueezed(tokens: Tokens, start: number, end: number): boolean {
    const doubled = this.table.find(squeezedView, 0, squeeze(tokens, start, end, 2));
    const single = this.table.find(squeezedView, 0, squeeze(tokens, start, end, 1));
    return this.pushWord(doubled >= 0 && (single < 0 || doubled < single) ? doubled : single);
  }

  private pushWord(word: number): boolean {
    if (word >= 0) this.push(this.rowOfWord[word]);
    return word >= 0;
  }

  private push(row: number): void {
    if (this.pieceCount < MOST_ROWS_IN_TOKEN) this.pieces[this.pieceCount++] = row;
  }
}

/** Inside a text this marks a name, whose spelling says nothing of sentiment. */
function isCapitalised({ bytes }: Tokens, start: number): boolean {
  return isUpperByte(bytes[start]) && !isUpperByte(bytes[start + 1]);
}

/** Copies the word to `squeezed` with each elongated run cut to `keep` letters, and returns the length. */
function squeeze({ bytes }: Tokens, start: number, end: number, keep: number): number {
  let length = 0;
  for (let position = start; position < end && length < LONGEST_SQUEEZED - 1;) {
    const byte = lowerByte(bytes[position]);
    const runStart = position;
    while (position < end && lowerByte(bytes[position]) === byte) position++;
    const run = position - runStart;
    const copies = run > 2 || position === end ? Math.min(run, keep) : run;
    for (let copy = 0; copy < copies; copy++) squeezed[length++] = byte;
  }
  return length;
}
