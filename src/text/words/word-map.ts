import type { Parts, PartsReader } from '../../base/parts.js';
import { packWords, WordTable } from './word-table.js';

export function packWordMap(entries: ReadonlyMap<string, string>): Parts {
  return { keys: packWords([...entries.keys()]), values: packWords([...entries.values()]) };
}

/** A map from words to words as a model keeps it. Loading makes no strings. */
export class WordMap {
  private readonly keys: WordTable;
  private readonly values: WordTable;

  constructor(parts: PartsReader) {
    this.keys = WordTable.unpack(parts.array('keys', Uint8Array));
    this.values = WordTable.unpack(parts.array('values', Uint8Array));
    parts.check(this.values.size === this.keys.size, 'values', 'are not as many as the keys');
  }

  get(key: string): string | undefined {
    const id = this.keys.findWord(key);
    return id < 0 ? undefined : this.values.word(id);
  }
}
