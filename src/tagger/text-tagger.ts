import { CACHED_WORDS } from '#generated/wasm/memm';
import { describeType } from '../base/errors.js';
import type { PartsReader } from '../base/parts.js';
import { type Decoder, Memm } from '../core/memm.js';
import { readMemmParts } from '../core/memm-parts.js';
import { copyWord, KIND_COUNT, STAND_INS, wordIn, wordOf, writeWord } from '../text/lone-word.js';
import { scan, type Tokens } from '../text/tokens.js';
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

/** Longer input is decoded in windows of this many words. Each starts at the last word that the one before settled. */
const WINDOW = 512;
/** The words at a window's end that only serve as context. */
const LOOKAHEAD = 32;

const UNKNOWN = -1;
/** A kind that has a stand-in has a lexeme of its own, past the cache's. */
const IDS_BY_KIND = Int32Array.from({ length: KIND_COUNT }, (_, kind) =>
  STAND_INS.has(kind) ? CACHED_WORDS + kind : UNKNOWN,
);
/** From here on, each place in a window has a lexeme for a word that the cache does not take. */
const SPARE_IDS = CACHED_WORDS + KIND_COUNT;

/** Tags texts and lists of words of any length, computing each distinct word's lexeme once. */
export class TextTagger {
  static async open(parts: PartsReader, decoder: Decoder): Promise<TextTagger> {
    const options = { lexemes: SPARE_IDS + WINDOW, longest: WINDOW, decoder };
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
      this.passTokens(tokens, first, last);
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
      this.passWords(words, first, last);
      for (const settled = this.decodeWindow(first, last, count); done < settled; done++) {
        result[done] = TAGS[tags[done - first]];
      }
    }
    return result;
  }

  /** Tags the words from `first` up to `last`, which the kernel has. Returns the index up to which tags are settled. */
  private decodeWindow(first: number, last: number, count: number): number {
    const { memm } = this;
    this.findLexemes(last - first);
    if (first > 0) memm.tags[0] = memm.tags[WINDOW - LOOKAHEAD - 1];
    memm.decode(last - first, first > 0 ? 1 : 0);
    return last === count ? count : last - LOOKAHEAD;
  }

  private passTokens(tokens: Tokens, first: number, last: number): void {
    const { ids } = this.memm;
    const { view, offsets } = this.memm.words;
    for (let index = first, end = 0; index < last; index++) {
      const id = IDS_BY_KIND[tokens.kind(index)];
      if (id === UNKNOWN) end += copyWord(tokens.view, tokens.start(index), tokens.end(index), view, end);
      ids[index - first] = id;
      offsets[index - first + 1] = end;
    }
  }

  private passWords(words: readonly string[], first: number, last: number): void {
    const { ids } = this.memm;
    const { bytes, offsets } = this.memm.words;
    for (let index = first, end = 0; index < last; index++) {
      end = writeWord(words[index], bytes, end);
      ids[index - first] = UNKNOWN;
      offsets[index - first + 1] = end;
    }
  }

  private findLexemes(count: number): void {
    const { memm } = this;
    const unknownCount = memm.find(count);
    for (let place = 0; place < unknownCount; place++) {
      const index = memm.unknown[place];
      const { kind } = wordIn(memm.words, index);
      memm.ids[index] = IDS_BY_KIND[kind] === UNKNOWN ? memm.learn(index, kind, SPARE_IDS + index) : IDS_BY_KIND[kind];
    }
  }
}

/** A checked copy, so that reading it runs none of the caller's code. */
function checkWords(given: readonly string[]): string[] {
  if (!Array.isArray(given)) throw new TypeError(`the tokens must be an array of strings, not ${describeType(given)}`);
  const words: string[] = new Array(given.length);
  for (let index = 0; index < words.length; index++) {
    const word = given[index];
    if (typeof word !== 'string') {
      throw new TypeError(`the token at index ${index} must be a string, not ${describeType(word)}`);
    }
    words[index] = word;
  }
  return words;
}
