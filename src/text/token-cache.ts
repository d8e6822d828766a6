import { ends, starts, view } from './buffers.js';
import { WordTable } from './word-table.js';

const MOST_TOKENS = 2 ** 14;
const LONGEST_KEPT = 64;

/** Remembers, by their spelling, what a slow function gave for the scanner's tokens. */
export class TokenCache<Value> {
  private readonly spellings = new WordTable();
  private readonly values: Value[] = [];

  constructor(private readonly compute: (index: number) => Value) {}

  get(index: number): Value {
    if (ends[index] - starts[index] > LONGEST_KEPT) return this.compute(index);
    if (this.spellings.size === MOST_TOKENS) this.spellings.clear();
    const known = this.spellings.size;
    const place = this.spellings.add(view, starts[index], ends[index]);
    if (place === known) this.values[place] = this.compute(index);
    return this.values[place];
  }
}
