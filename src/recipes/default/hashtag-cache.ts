import { WordTable } from '../../text/word-table.js';

const CAPACITY = 8191;
const LONGEST_HASHTAG = 48;

/** The rows of the hashtags last taken apart. A stream repeats its topics' hashtags, and splitting one is slow. */
export class HashtagCache {
  private readonly hashtags = new WordTable({}, CAPACITY);
  /** For each hashtag, the number of its rows and then the rows. */
  private readonly entries: Int32Array;
  private readonly stride: number;

  constructor(mostRows: number) {
    this.stride = mostRows + 1;
    this.entries = new Int32Array(CAPACITY * this.stride);
  }

  /** Copies the hashtag's rows and returns their number, or 0 if it is not here. */
  read(view: DataView, start: number, end: number, rows: Int32Array): number {
    const entry = this.hashtags.find(view, start, end) * this.stride;
    if (entry < 0) return 0;
    const count = this.entries[entry];
    for (let index = 0; index < count; index++) rows[index] = this.entries[entry + 1 + index];
    return count;
  }

  write(view: DataView, start: number, end: number, rows: Int32Array, count: number): void {
    if (end - start > LONGEST_HASHTAG) return;
    if (this.hashtags.size === CAPACITY) this.hashtags.clear();
    const entry = this.hashtags.add(view, start, end) * this.stride;
    this.entries[entry] = count;
    for (let index = 0; index < count; index++) this.entries[entry + 1 + index] = rows[index];
  }
}
