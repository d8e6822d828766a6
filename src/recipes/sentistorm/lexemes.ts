import type { PartsReader } from '../../base/parts.js';
import { Memm } from '../../core/memm.js';
import { readMemmParts } from '../../core/memm-parts.js';
import { EMOJI, MENTION } from '../../text/kinds.js';
import { settled, wordAt, wordOf } from '../../text/lone-word.js';
import { MOST_WORDS_PER_TOKEN, Preprocessor } from '../../text/normalise/preprocess.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { WordTable } from '../../text/words/word-table.js';
import { type Reading, readWord } from './reading.js';

export const MOST_WORDS = MAX_SEGMENT_TOKENS * MOST_WORDS_PER_TOKEN;
/** How many words the cache holds. It is emptied when a message might not fit. */
export const CAPACITY = 2 ** 16;
const MOST_CHARACTERS = 2 ** 21;

/*
 * What a token is rewritten to is one number: 0 until the word is met as a token, and then
 *
 *   start in `expansions` << 8 | number of words there << 4 | the token's kind + 1
 *
 * Most tokens stand for themselves, and have no words there.
 */
const FIELD_BITS = 4;
const FIELD_MASK = (1 << FIELD_BITS) - 1;

/** One word stands for all addresses of a kind, from `MENTION` on. These are the first lexemes. */
const ADDRESSES = ['@user', 'http://t.co/x', 'user@example.com', '555-555-0100'];

/**
 * Takes a message to its preprocessed words and their tags. A word is a number, its lexeme. A token is rewritten, and a
 * word shown to the tagger, only the first time it is met: after that it costs one probe of a table.
 */
export class Lexemes {
  /** The current message: `count` lexemes and their tags. */
  count = 0;
  readonly ids: Int32Array;
  readonly tags: Uint8Array;
  /** Rises whenever the cache is emptied, and the numbers pass to other words. */
  generation = 0;

  /** Tokens as they are written, and the words that they are rewritten to. */
  private readonly words = new WordTable();
  private readonly rewrites = new Int32Array(CAPACITY);
  private readonly expansions = new Int32Array(CAPACITY);
  private expansionCount = 0;
  private characters = 0;

  static async open(parts: PartsReader): Promise<Lexemes> {
    const tagger = await Memm.open(readMemmParts(parts.section('tagger')), { lexemes: CAPACITY, longest: MOST_WORDS });
    return new Lexemes(tagger, new Preprocessor(parts.section('language')));
  }

  private constructor(
    private readonly tagger: Memm,
    readonly preprocessor: Preprocessor,
  ) {
    this.ids = tagger.ids;
    this.tags = tagger.tags;
    this.clear();
  }

  /** Preprocesses the tokens from `first` up to `end`, and makes them the current message. */
  readTokens(tokens: Tokens, first: number, end: number): this {
    this.makeRoom();
    const { ids, words, rewrites, expansions } = this;
    ids[0] = words.prefetch(tokens, first, end);
    let count = 0;
    for (let index = first; index < end; index++) {
      const kind = tokens.kind(index);
      if (kind >= MENTION) {
        ids[count++] = kind - MENTION;
        continue;
      }
      let token = words.findToken(tokens, index);
      if (token < 0) token = this.addToken(tokens, index);
      if ((rewrites[token] & FIELD_MASK) !== kind + 1) rewrites[token] = this.rewrite(tokens, index);
      const start = rewrites[token] >> (2 * FIELD_BITS);
      const length = (rewrites[token] >> FIELD_BITS) & FIELD_MASK;
      if (length === 0) ids[count++] = token;
      for (let place = start; place < start + length; place++) ids[count++] = expansions[place];
    }
    this.count = count;
    return this;
  }

  /** Makes preprocessed words, at most `MOST_WORDS`, the current message. */
  readWords(words: readonly string[], wordKinds: readonly number[]): this {
    this.makeRoom();
    for (const [index, word] of words.entries()) {
      this.ids[index] = wordKinds[index] >= MENTION ? wordKinds[index] - MENTION : this.lexemeOf(word);
    }
    this.count = words.length;
    return this;
  }

  tag(): this {
    this.tagger.decode(this.count);
    return this;
  }

  read(lexeme: number, role: number): Reading {
    return lexeme < ADDRESSES.length ? { forms: [] } : readWord(this.words.word(lexeme), role, this.preprocessor);
  }

  private rewrite(tokens: Tokens, index: number): number {
    const kind = tokens.kind(index);
    const normal = tokens.normal(index);
    const words = this.preprocessor.rewrite(normal, kind);
    if (kind !== EMOJI && words.length === 1 && words[0] === normal) return kind + 1;
    const start = this.expansionCount;
    for (const word of words) this.expansions[this.expansionCount++] = this.lexemeOf(word);
    return (start << (2 * FIELD_BITS)) | (words.length << FIELD_BITS) | (kind + 1);
  }

  private addToken(tokens: Tokens, index: number): number {
    const lexeme = this.words.add(tokens.view, tokens.start(index), tokens.end(index));
    this.tagger.define(lexeme, settled(wordAt(tokens, index)));
    this.characters += tokens.end(index) - tokens.start(index);
    return lexeme;
  }

  private lexemeOf(word: string): number {
    const known = this.words.size;
    const lexeme = this.words.addWord(word);
    if (lexeme === known) {
      this.tagger.define(lexeme, settled(wordOf(word)));
      this.characters += word.length;
    }
    return lexeme;
  }

  private makeRoom(): void {
    const used = Math.max(this.words.size, this.expansionCount);
    if (used + MAX_SEGMENT_TOKENS + MOST_WORDS > CAPACITY || this.characters > MOST_CHARACTERS) this.clear();
  }

  private clear(): void {
    this.rewrites.fill(0, 0, this.words.size);
    this.words.clear();
    this.expansionCount = 0;
    this.characters = 0;
    this.generation++;
    for (const address of ADDRESSES) this.lexemeOf(address);
  }
}
