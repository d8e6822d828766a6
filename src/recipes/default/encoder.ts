import {
  AS_EMOJI,
  AS_HASHTAG,
  AS_SIGNS,
  AS_WORD,
  BUCKET_BYTES,
  FIRST_KIND_ROW,
  MOST_OVERFLOWS,
  MOST_ROWS_IN_TOKEN,
  OTHER_ROW,
  PROBE_BYTES,
  WORDS_IN_BUCKET,
} from '#generated/wasm/network';
import { DataError } from '../../base/errors.js';
import type { ArrayType } from '../../base/parts.js';
import type { Allocation } from '../../core/kernel.js';
import { compileNetwork, type NetworkInstance } from '../../core/network.js';
import { ELLIPSIS, EMOJI, EMOTICON, HASHTAG, NUMBER, TOKEN_KINDS, WORD } from '../../text/kinds.js';
import { tokenWeights } from '../../text/language/english.js';
import { SCRIPT_WEIGHTS } from '../../text/language/grams.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import { MOST_BYTES, type Tokens } from '../../text/tokens.js';
import type { Vocabulary } from './vocabulary.js';

/** Room for the longest segment, a row before it and the end. */
export const MOST_ROWS_IN_TEXT = MAX_SEGMENT_TOKENS * MOST_ROWS_IN_TOKEN + 2;

const WAYS: Record<number, number> = {
  [WORD]: AS_WORD,
  [HASHTAG]: AS_HASHTAG,
  [EMOJI]: AS_EMOJI,
  [EMOTICON]: AS_SIGNS,
  [ELLIPSIS]: AS_SIGNS,
};
/** By kind: the row of a token that the vocabulary lacks, or the way in which the kernel reads it. */
const IF_UNKNOWN = Int32Array.from(TOKEN_KINDS, (_, kind) =>
  kind >= NUMBER ? FIRST_KIND_ROW + kind - NUMBER : (WAYS[kind] ?? OTHER_ROW),
);

type Exports = NetworkInstance<EncoderLayout>['exports'];
type EncoderLayout = Record<'probes' | 'buckets' | 'ifUnknown' | 'tokenWeights' | 'scriptWeights', Allocation> & {
  rows: [ArrayType<Int32Array>, number];
  tokens: [ArrayType<Int32Array>, number];
  text: [ArrayType<Uint8Array>, number];
  words: Uint8Array;
  rowOfId: Int32Array;
  gramWeights: Int8Array;
};

function bucketsFor(rowOfId: Int32Array): number {
  return Math.ceil(rowOfId.length / WORDS_IN_BUCKET);
}

/** What an `Encoder` keeps in its instance's memory. Pages that no text reaches cost nothing. */
export function encoderLayout({ words, rows, gramWeights }: Vocabulary): EncoderLayout {
  return {
    rows: [Int32Array, MOST_ROWS_IN_TEXT],
    tokens: [Int32Array, 2 * MAX_SEGMENT_TOKENS],
    probes: [Uint8Array, PROBE_BYTES * MAX_SEGMENT_TOKENS],
    ifUnknown: IF_UNKNOWN,
    tokenWeights,
    scriptWeights: SCRIPT_WEIGHTS,
    buckets: [Uint8Array, (bucketsFor(rows) + MOST_OVERFLOWS + 1) * BUCKET_BYTES],
    rowOfId: rows,
    gramWeights,
    words,
    text: [Uint8Array, MOST_BYTES],
  };
}

/** Turns tokens into rows of the word vectors, for training and prediction alike: assembly/lib/words. */
export class Encoder {
  /** What `encode` writes. */
  readonly rows: Int32Array;
  private readonly tokens: Int32Array;
  private readonly text: Uint8Array;
  private readonly rowsAt: number;
  private readonly textAt: number;
  private readonly hashTokens: Exports['hashTokens'];
  private readonly writeRows: Exports['encode'];
  /** The address that position 0 of the tokens at hand stands for. */
  private origin = 0;

  constructor({ exports, arrays, at }: NetworkInstance<EncoderLayout>) {
    const count = exports.bindVocabulary(
      at.buckets,
      bucketsFor(arrays.rowOfId),
      at.words,
      at.words + arrays.words.length,
    );
    if (count !== arrays.rowOfId.length) throw new DataError('the model is damaged: its words do not fit their rows');
    exports.bindEncoder(
      at.rowOfId,
      at.gramWeights,
      at.ifUnknown,
      at.tokens,
      at.probes,
      at.tokenWeights,
      at.scriptWeights,
    );
    this.rows = arrays.rows;
    this.tokens = arrays.tokens;
    this.text = arrays.text;
    this.rowsAt = at.rows;
    this.textAt = at.text;
    this.hashTokens = exports.hashTokens;
    this.writeRows = exports.encode;
  }

  /** An encoder with no network beside it. */
  static async open(vocabulary: Vocabulary): Promise<Encoder> {
    return new Encoder((await compileNetwork()).instantiate(encoderLayout(vocabulary)));
  }

  /** Writes the rows of tokens `first` up to `end`, then the end, into `rows` from `offset`. Returns where they stop. */
  encode(tokens: Tokens, first: number, end: number, offset = 0): number {
    this.take(tokens, first, end);
    return this.finish(first, end, offset);
  }

  /** The first half of `encode`. It returns what `foreignnessOf` would. */
  take(tokens: Tokens, first: number, end: number): number {
    this.origin = this.textAt - tokens.copy(first, end, this.text, this.tokens);
    return this.hashTokens(end - first, this.origin);
  }

  /** The second half of `encode`. */
  finish(first: number, end: number, offset = 0): number {
    return offset + this.writeRows(end - first, this.origin, first > 0 && offset > 0, this.rowsAt + 4 * offset);
  }
}
