import type { Tokens } from '../tokens.js';
import { WordTable } from './word-table.js';

const MOST_TOKENS = 2 ** 14;
const LONGEST_KEPT = 64;

/** Remembers, by their spelling, what a slow function gave for tokens. */
export class TokenCache<Value> {
  private readonly spellings = new WordTable();
  private readonly values: Value[] = [];

  constructor(private readonly compute: (tokens: Tokens, index: number) => Value) {}

  get(tokens: Tokens, index: number): Value {
    if (tokens.end(index) - tokens.start(index) > LONGEST_KEPT) return this.compute(tokens, index);
    if (this.spellings.size === MOST_TOKENS) this.spellings.clear();
    const known = this.spellings.size;
    const place = this.spellings.add(tokens.view, tokens.start(index), tokens.end(index));
    if (place === known) this.values[place] = this.compute(tokens, index);
    return this.values[place];
  }
}
