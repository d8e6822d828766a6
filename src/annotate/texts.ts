import { isBlank } from '../records/bytes/search.js';
import type { Fault, Phrase } from '../records/layout/layout.js';
import type { RowReader } from '../records/rows.js';
import { describeOverlong, MAX_TEXT_LENGTH } from '../text/limits.js';

/** The messages of a block's rows, as ranges of UTF-8. A blank or overlong one is an empty range, and gets no results. */
export class Texts {
  starts = new Int32Array();
  ends = new Int32Array();
  /** The rows whose text is past the limit. */
  overlong: Fault[] = [];

  constructor(private readonly reader: RowReader) {}

  get count(): number {
    return this.reader.count;
  }

  get bytes(): Uint8Array {
    return this.reader.values.source.bytes;
  }

  get arePhrases(): boolean {
    return this.reader.layout.phrase !== undefined;
  }

  /** Takes the texts of the block that the reader holds. */
  gather(): void {
    const { rows, count, values } = this.reader;
    if (count > this.starts.length) {
      this.starts = new Int32Array(2 * count);
      this.ends = new Int32Array(2 * count);
    }
    this.overlong = [];
    for (let index = 0; index < count; index++) {
      const { textStart, textEnd } = rows[index];
      const isOverlong = textEnd - textStart > MAX_TEXT_LENGTH && this.noteIfOverlong(index);
      this.starts[index] = textStart;
      this.ends[index] = isOverlong || isBlank(values.source, textStart, textEnd) ? textStart : textEnd;
    }
  }

  has(index: number): boolean {
    return this.ends[index] > this.starts[index];
  }

  at(index: number): string {
    return this.reader.values.source.text(this.starts[index], this.ends[index]);
  }

  phraseAt(index: number): Phrase | undefined {
    return this.has(index) ? this.reader.rows[index].phrase : undefined;
  }

  /** The limit is in characters, of which there may be fewer than bytes. */
  private noteIfOverlong(index: number): boolean {
    const row = this.reader.rows[index];
    const text = this.reader.textOf(row);
    if (text.length > MAX_TEXT_LENGTH) this.overlong.push({ line: row.line, message: describeOverlong(text) });
    return text.length > MAX_TEXT_LENGTH;
  }
}
