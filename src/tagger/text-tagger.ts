import { describeType } from '../base/errors.js';
import type { PartsReader } from '../base/parts.js';
import { type Decoder, Memm, UNKNOWN } from '../core/memm.js';
import { readMemmParts } from '../core/memm-parts.js';
import { scanner } from '../text/scanner.js';
import { TAGS, type Tag } from './tags.js';
import { KIND_COUNT, STAND_INS, WordRows } from './word-rows.js';

export interface TaggedToken {
  /** The token as written: `text.slice(start, end)`. */
  text: string;
  /** UTF-16 index into the caller's string. */
  start: number;
  /** UTF-16 index into the caller's string, exclusive. */
  end: number;
  tag: Tag;
}

/** The cache of words is emptied when it holds this many. */
const CACHED_WORDS = 2 ** 16 - 1;
/** Longer input is decoded in windows of this many words. Each starts at the last word that the one before settled. */
const WINDOW = 512;
/** The words at a window's end that only serve as context. */
const LOOKAHEAD = 32;

/** A kind that has a stand-in has a lexeme of its own, past the cache's. */
const IDS_BY_KIND = Int32Array.from({ length: KIND_COUNT }, (_, kind) =>
  STAND_INS.has(kind) ? CACHED_WORDS + kind : UNKNOWN,
);

/** Tags texts and lists of words of any length, computing each distinct word's lexeme once. */
export class TextTagger {
  private readonly rows: WordRows;

  static async open(parts: PartsReader, decoder: Decoder): Promise<TextTagger> {
    const options = { lexemes: CACHED_WORDS + KIND_COUNT, cached: CACHED_WORDS, longest: WINDOW, decoder };
    return new TextTagger(await Memm.open(readMemmParts(parts), options));
  }

  private constructor(private readonly memm: Memm) {
    this.rows = new WordRows(memm.words, memm.lengths);
    for (const [kind, standIn] of STAND_INS) {
      this.rows.write(0, standIn);
      memm.define(IDS_BY_KIND[kind], 0, this.rows.kindOf(0));
    }
  }

  tag(text: string): TaggedToken[] {
    const { count, view, starts, ends, kinds } = scanner.scan(text);
    const { ids, tags } = this.memm;
    const tokens: TaggedToken[] = new Array(count);
    for (let done = 0; done < count; ) {
      const first = Math.max(done - 1, 0);
      const last = Math.min(first + WINDOW, count);
      for (let index = first; index < last; index++) {
        ids[index - first] = IDS_BY_KIND[kinds[index]];
        this.rows.copy(index - first, view, starts[index], ends[index]);
      }
      for (const settled = this.decodeWindow(first, last, count); done < settled; done++) {
        const start = scanner.startInText(done);
        const end = scanner.endInText(done);
        tokens[done] = { text: text.slice(start, end), start, end, tag: TAGS[tags[done - first]] };
      }
    }
    return tokens;
  }

  tagTokens(words: readonly string[]): Tag[] {
    if (!Array.isArray(words))
      throw new TypeError(`the tokens must be an array of strings, not ${describeType(words)}`);
    const { ids, tags } = this.memm;
    const count = words.length;
    const result: Tag[] = new Array(count);
    for (let done = 0; done < count; ) {
      const first = Math.max(done - 1, 0);
      const last = Math.min(first + WINDOW, count);
      for (let index = first; index < last; index++) {
        const word = words[index];
        if (typeof word !== 'string') throw notText(word, index);
        ids[index - first] = UNKNOWN;
        this.rows.write(index - first, word);
      }
      for (const settled = this.decodeWindow(first, last, count); done < settled; done++) {
        result[done] = TAGS[tags[done - first]];
      }
    }
    return result;
  }

  /** Tags the words from `first` up to `last`, which are in the rows. Returns the index up to which tags are settled. */
  private decodeWindow(first: number, last: number, count: number): number {
    const { memm } = this;
    this.findLexemes(last - first);
    if (first > 0) memm.tags[0] = memm.tags[WINDOW - LOOKAHEAD - 1];
    memm.decode(last - first, first > 0 ? 1 : 0);
    return last === count ? count : last - LOOKAHEAD;
  }

  private findLexemes(count: number): void {
    const { memm } = this;
    const { ids } = memm;
    for (let row = 0, missing = memm.recall(count); missing > 0; row++) {
      if (ids[row] !== UNKNOWN) continue;
      const kind = this.rows.kindOf(row);
      ids[row] = IDS_BY_KIND[kind] === UNKNOWN ? memm.learn(row, kind) : IDS_BY_KIND[kind];
      missing--;
    }
  }
}

function notText(word: unknown, index: number): TypeError {
  return new TypeError(`the token at index ${index} must be a string, not ${describeType(word)}`);
}
