import type { PartsReader } from '../base/parts.js';
import { Memm, type MemmOptions } from '../core/memm.js';
import { BOUNDARY_KEY, FeatureExtractor } from './features.js';
import { Spelling } from './spelling.js';

/**
 * The tagger for callers that keep their own table of words. They number the words, `define` each number once, and
 * then tag a message by writing its numbers to `ids`, calling `decode` and reading `tags`.
 */
export class WordTagger {
  readonly ids: Int32Array;
  /** Places in `TAGS`. */
  readonly tags: Uint8Array;
  private readonly features: FeatureExtractor;
  private readonly spelling = new Spelling();

  static async open(parts: PartsReader, options: MemmOptions): Promise<WordTagger> {
    return new WordTagger(parts, await Memm.open(parts.section('weights'), options));
  }

  private constructor(
    parts: PartsReader,
    private readonly memm: Memm,
  ) {
    this.ids = memm.ids;
    this.tags = memm.tags;
    this.features = new FeatureExtractor(parts, memm.keys);
    memm.keys[0] = BOUNDARY_KEY;
    memm.fold(memm.boundary, 1);
  }

  /** Makes `id` stand for `word`, until it is defined again. */
  define(id: number, word: string): void {
    this.defineSpelling(id, this.spelling.read(word));
  }

  /** Like `define`, from decoded UTF-8. */
  defineBytes(id: number, view: DataView, start: number, end: number): void {
    this.defineSpelling(id, this.spelling.copy(view, start, end));
  }

  /** Like `define`, for a caller that has the word's `Spelling` and perhaps its kind. */
  defineSpelling(id: number, word: Spelling, kind?: number): void {
    this.memm.fold(id, this.features.extract(word, kind));
  }

  /** Tags the first `count` of `ids`, and overwrites the one after them. The first `settled` tags are taken as given. */
  decode(count: number, settled = 0): void {
    this.memm.decode(count, settled);
  }
}
