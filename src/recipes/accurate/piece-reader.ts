import { MOST_PIECES } from '../../core/transformer.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { TokenCache } from '../../text/words/token-cache.js';
import { END_ROW, START_ROW, type WordPieces } from './word-pieces.js';

/** Turns a segment's tokens into what the encoder reads, for training and prediction alike. */
export class PieceReader {
  /** The pieces of the segment's token `i` lie from `offsets[i]` up to `offsets[i + 1]`. */
  readonly offsets = new Int32Array(MAX_SEGMENT_TOKENS + 1);
  private readonly cache: TokenCache<number[]>;

  constructor(
    pieces: WordPieces,
    readonly rows: Int32Array = new Int32Array(MOST_PIECES),
  ) {
    this.cache = new TokenCache((tokens, index) => pieces.rowsOf(tokens.spelling(index), tokens.kind(index)));
  }

  /** Fills `rows` and returns their number. When room runs short, each token that is left keeps only its first piece. */
  read(tokens: Tokens, first: number, end: number): number {
    const { rows, offsets } = this;
    let count = 0;
    rows[count++] = START_ROW;
    for (let index = first; index < end; index++) {
      offsets[index - first] = count;
      const limit = MOST_PIECES - (end - index);
      for (const row of this.cache.get(tokens, index)) if (count < limit) rows[count++] = row;
    }
    offsets[end - first] = count;
    rows[count] = END_ROW;
    return count + 1;
  }
}
