import { describeType } from '../base/errors.js';
import type { PartsReader } from '../base/parts.js';
import { type Decoder, Memm } from '../core/memm.js';
import { readMemmParts } from '../core/memm-parts.js';
import { KIND_COUNT, STAND_INS, scanWords, wordAt, wordOf } from '../text/lone-word.js';
import { scan, type Tokens } from '../text/tokens.js';
import { WordTable } from '../text/words/word-table.js';
import { TAGS, type Tag } from './tags.js';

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

const UNKNOWN = -1;
/** A kind that has a stand-in has a lexeme of its own, past the cache's. */
const IDS_BY_KIND = Int32Array.from({ length: KIND_COUNT }, (_, kind) =>
  STAND_INS.has(kind) ? CACHED_WORDS + kind : UNKNOWN,
);

/** Tags texts and lists of words of any length, computing each distinct word's lexeme once. */
export class TextTagger {
  /** The words that have lexemes, in the case in which they were written. */
  private readonly words = new WordTable();

  static async open(parts: PartsReader, decoder: Decoder): Promise<TextTagger> {
    const options = { lexemes: CACHED_WORDS + KIND_COUNT, longest: WINDOW, decoder };
    return new TextTagger(await Memm.open(readMemmParts(parts), options));
  }

  private constructor(private readonly memm: Memm) {
    for (const [kind, standIn] of STAND_INS) memm.define(IDS_BY_KIND[kind], wordOf(standIn));
  }

  tag(text: string): TaggedToken[] {
    const tokens = scan(text);
    const { tags } = this.memm;
    const { count } = tokens;
    const tagged: TaggedToken[] = new Array(count);
    for (let done = 0; done < count;) {
      const first = Math.max(done - 1, 0);
      const last = Math.min(first + WINDOW, count);
      this.findLexemes(tokens, first, last);
      for (const settled = this.decodeWindow(first, last, count); done < settled; done++) {
        const start = tokens.startInText(done);
        const end = tokens.endInText(done);
        tagged[done] = { text: text.slice(start, end), start, end, tag: TAGS[tags[done - first]] };
      }
    }
    return tagged;
  }

  tagTokens(given: readonly string[]): Tag[] {
    const words = checkWords(given);
    const { tags } = this.memm;
    const count = words.length;
    const result: Tag[] = new Array(count);
    for (let done = 0; done < count;) {
      const first = Math.max(done - 1, 0);
      const last = Math.min(first + WINDOW, count);
      this.findLexemes(scanWords(count > WINDOW ? words.slice(first, last) : words), 0, last - first);
      for (const settled = this.decodeWindow(first, last, count); done < settled; done++) {
        result[done] = TAGS[tags[done - first]];
      }
    }
    return result;
  }

  /** Tags the words from `first` up to `last`, whose lexemes are found. Returns the index up to which tags are settled. */
  private decodeWindow(first: number, last: number, count: number): number {
    const { memm } = this;
    if (first > 0) memm.tags[0] = memm.tags[WINDOW - LOOKAHEAD - 1];
    memm.decode(last - first, first > 0 ? 1 : 0);
    return last === count ? count : last - LOOKAHEAD;
  }

  private findLexemes(tokens: Tokens, first: number, last: number): void {
    const { words } = this;
    const { ids } = this.memm;
    if (words.size + WINDOW > CACHED_WORDS) words.clear();
    ids[0] = words.prefetch(tokens, first, last);
    for (let index = first; index < last; index++) {
      let id = IDS_BY_KIND[tokens.kind(index)];
      if (id === UNKNOWN) id = words.findToken(tokens, index);
      ids[index - first] = id === UNKNOWN ? this.learn(tokens, index) | 0 : id;
    }
  }

  private learn(tokens: Tokens, index: number): number {
    const word = wordAt(tokens, index);
    if (IDS_BY_KIND[word.kind] !== UNKNOWN) return IDS_BY_KIND[word.kind];
    const known = this.words.size;
    const id = this.words.add(word.view, word.start, word.start + word.length);
    if (id === known) this.memm.define(id, word);
    return id;
  }
}

/** A checked copy, so that reading it runs none of the caller's code. */
function checkWords(given: readonly string[]): string[] {
  if (!Array.isArray(given)) throw new TypeError(`the tokens must be an array of strings, not ${describeType(given)}`);
  const words = [...given];
  const index = words.findIndex((word) => typeof word !== 'string');
  if (index < 0) return words;
  throw new TypeError(`the token at index ${index} must be a string, not ${describeType(words[index])}`);
}
