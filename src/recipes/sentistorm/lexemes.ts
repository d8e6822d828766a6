import type { PartsReader } from '../../base/parts.js';
import { WordTagger } from '../../tagger/word-tagger.js';
import { MENTION } from '../../text/kinds.js';
import { MOST_WORDS_PER_TOKEN, Preprocessor } from '../../text/preprocess.js';
import type { Scanner } from '../../text/scanner.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import { normalForm } from '../../text/tokenize.js';
import { WordTable } from '../../text/word-table.js';
import { type Reading, readWord } from './reading.js';

export const MOST_WORDS = MAX_SEGMENT_TOKENS * MOST_WORDS_PER_TOKEN;
/** How many words the cache holds. It is emptied when a message might not fit. */
export const CAPACITY = 2 ** 16;
const MOST_CHARACTERS = 2 ** 21;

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

  private readonly words = new WordTable();
  /** Tokens by their spelling. Token `i` stands for a run of `expansions`. */
  private readonly tokens = new WordTable();
  private readonly kinds = new Uint8Array(CAPACITY);
  private readonly runStarts = new Int32Array(CAPACITY);
  private readonly runEnds = new Int32Array(CAPACITY);
  private readonly expansions = new Int32Array(CAPACITY);
  private expansionCount = 0;
  private characters = 0;

  static async open(parts: PartsReader): Promise<Lexemes> {
    const tagger = await WordTagger.open(parts.section('tagger'), { lexemes: CAPACITY, longest: MOST_WORDS });
    return new Lexemes(tagger, new Preprocessor(parts.section('language')));
  }

  private constructor(
    private readonly tagger: WordTagger,
    readonly preprocessor: Preprocessor,
  ) {
    this.ids = tagger.ids;
    this.tags = tagger.tags;
    this.clear();
  }

  /** Preprocesses the tokens from `first` up to `end`, and makes them the current message. */
  readTokens(scanner: Scanner, first: number, end: number): this {
    this.makeRoom();
    const { ids, tokens, runStarts, runEnds, expansions } = this;
    const { view, starts, ends, kinds } = scanner;
    let count = 0;
    for (let index = first; index < end; index++) {
      const kind = kinds[index];
      if (kind >= MENTION) {
        ids[count++] = kind - MENTION;
        continue;
      }
      let token = tokens.find(view, starts[index], ends[index]);
      if (token < 0 || this.kinds[token] !== kind) token = this.learn(scanner, index);
      for (let place = runStarts[token]; place < runEnds[token]; place++) ids[count++] = expansions[place];
    }
    this.count = count;
    return this;
  }

  /** Makes preprocessed words, at most `MOST_WORDS`, the current message. */
  readWords(words: readonly string[], kinds: readonly number[]): this {
    this.makeRoom();
    for (const [index, word] of words.entries()) {
      this.ids[index] = kinds[index] >= MENTION ? kinds[index] - MENTION : this.lexemeOf(word);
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

  private learn(scanner: Scanner, index: number): number {
    const token = this.tokens.add(scanner.view, scanner.starts[index], scanner.ends[index]);
    this.characters += scanner.ends[index] - scanner.starts[index];
    this.kinds[token] = scanner.kinds[index];
    this.runStarts[token] = this.expansionCount;
    for (const word of this.preprocessor.rewrite(normalForm(scanner, index), scanner.kinds[index])) {
      this.expansions[this.expansionCount++] = this.lexemeOf(word);
    }
    this.runEnds[token] = this.expansionCount;
    return token;
  }

  private lexemeOf(word: string): number {
    const known = this.words.size;
    const lexeme = this.words.addWord(word);
    if (lexeme === known) {
      this.tagger.define(lexeme, word);
      this.characters += word.length;
    }
    return lexeme;
  }

  private makeRoom(): void {
    const used = Math.max(this.words.size, this.expansionCount);
    if (used + MOST_WORDS > CAPACITY || this.characters > MOST_CHARACTERS) this.clear();
  }

  private clear(): void {
    this.words.clear();
    this.tokens.clear();
    this.expansionCount = 0;
    this.characters = 0;
    this.generation++;
    for (const address of ADDRESSES) this.lexemeOf(address);
  }
}
