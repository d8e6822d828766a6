import { describeType } from '../base/errors.js';
import type { PartsReader } from '../base/parts.js';
import type { Decoder } from '../core/memm.js';
import { KIND_MASK } from '../text/match.js';
import { Scanner } from '../text/scanner.js';
import { WordTable } from '../text/word-table.js';
import { LONGEST_WORD, Spelling, STAND_INS } from './spelling.js';
import { TAGS, type Tag } from './tags.js';
import { WordTagger } from './word-tagger.js';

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
const CACHED_WORDS = 2 ** 15 - 1;
/** Longer input is decoded in windows of this many words. Each starts at the last word that the one before settled. */
const WINDOW = 1024;
/** The words at a window's end that only serve as context. */
const LOOKAHEAD = 32;

/** A kind that has a stand-in has a lexeme of its own, past the cache's. The others have 0 here. */
const STAND_IN_IDS = Int32Array.from({ length: 2 * (KIND_MASK + 1) }, (_, kind) =>
  STAND_INS.has(kind) ? CACHED_WORDS + kind : 0,
);

/** Tags texts and lists of words of any length, computing each distinct word's lexeme once. */
export class TextTagger {
  private readonly cache = new WordTable({}, CACHED_WORDS);
  private readonly scanner = new Scanner();
  private readonly spelling = new Spelling();

  static async open(parts: PartsReader, decoder: Decoder): Promise<TextTagger> {
    const lexemes = CACHED_WORDS + STAND_IN_IDS.length;
    return new TextTagger(await WordTagger.open(parts, { lexemes, longest: WINDOW, decoder }));
  }

  private constructor(private readonly words: WordTagger) {
    for (const [kind, standIn] of STAND_INS) words.define(STAND_IN_IDS[kind], standIn);
  }

  tag(text: string): TaggedToken[] {
    const scanner = this.scanner.scan(text);
    const { count, view, starts, ends, kinds } = scanner;
    const { ids, tags } = this.words;
    const tokens: TaggedToken[] = new Array(count);
    for (let done = 0; done < count; ) {
      const first = Math.max(done - 1, 0);
      const last = this.openWindow(first, count);
      for (let index = first; index < last; index++) {
        ids[index - first] = STAND_IN_IDS[kinds[index]] || this.lexemeOf(view, starts[index], ends[index]);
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
    const { spelling } = this;
    const { ids, tags } = this.words;
    const count = words.length;
    const result: Tag[] = new Array(count);
    for (let done = 0; done < count; ) {
      const first = Math.max(done - 1, 0);
      const last = this.openWindow(first, count);
      for (let index = first; index < last; index++) {
        const word = words[index];
        if (typeof word !== 'string') throw notText(word, index);
        ids[index - first] = this.lexemeOf(spelling.view, 0, spelling.read(word).length);
      }
      for (const settled = this.decodeWindow(first, last, count); done < settled; done++) {
        result[done] = TAGS[tags[done - first]];
      }
    }
    return result;
  }

  /** Returns where the window from `first` ends, and sees to it that no id is reused while it is filled. */
  private openWindow(first: number, count: number): number {
    const last = Math.min(first + WINDOW, count);
    if (this.cache.size + last - first >= CACHED_WORDS) this.cache.clear();
    return last;
  }

  /** Returns the index up to which the words' tags are now settled. */
  private decodeWindow(first: number, last: number, count: number): number {
    const { words } = this;
    if (first > 0) words.tags[0] = words.tags[WINDOW - LOOKAHEAD - 1];
    words.decode(last - first, first > 0 ? 1 : 0);
    return last === count ? count : last - LOOKAHEAD;
  }

  private lexemeOf(view: DataView, start: number, end: number): number {
    const id = this.cache.find(view, start, Math.min(end, start + LONGEST_WORD));
    return id >= 0 ? id : this.newLexeme(this.spelling.copy(view, start, end));
  }

  private newLexeme(word: Spelling): number {
    const kind = word.kind();
    if (STAND_IN_IDS[kind]) return STAND_IN_IDS[kind];
    const id = this.cache.add(word.view, 0, word.length);
    this.words.defineSpelling(id, word, kind);
    return id;
  }
}

function notText(word: unknown, index: number): TypeError {
  return new TypeError(`the token at index ${index} must be a string, not ${describeType(word)}`);
}
