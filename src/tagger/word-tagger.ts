import type { PartsReader } from '../base/parts.js';
import { Memm, type MemmOptions } from '../core/memm.js';
import { readMemmParts } from '../core/memm-parts.js';
import { WordRows } from './word-rows.js';

/**
 * The tagger for callers that keep their own table of words. They number the words, `define` each number once, and
 * then tag a message by writing its numbers to `ids`, calling `decode` and reading `tags`.
 */
export class WordTagger {
  readonly ids: Int32Array;
  /** Places in `TAGS`. */
  readonly tags: Uint8Array;
  private readonly rows: WordRows;

  static async open(parts: PartsReader, options: MemmOptions): Promise<WordTagger> {
    return new WordTagger(await Memm.open(readMemmParts(parts), options));
  }

  private constructor(private readonly memm: Memm) {
    this.ids = memm.ids;
    this.tags = memm.tags;
    this.rows = new WordRows(memm.words, memm.lengths);
  }

  /** Makes `id` stand for `word`, until it is defined again. */
  define(id: number, word: string): void {
    this.rows.write(0, word);
    this.memm.define(id, 0, this.rows.settle(0));
  }

  /** Like `define`, from decoded UTF-8. */
  defineBytes(id: number, view: DataView, start: number, end: number): void {
    this.rows.copy(0, view, start, end);
    this.memm.define(id, 0, this.rows.settle(0));
  }

  /** Tags the first `count` of `ids`, and overwrites the one after them. */
  decode(count: number): void {
    this.memm.decode(count);
  }
}
