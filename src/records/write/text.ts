import { BLANK, CARRIAGE_RETURN, NEWLINE, QUOTE, TAB } from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { findMark } from '../bytes/search.js';
import type { Row, RowReader } from '../rows.js';
import type { Output } from './output.js';
import { type Results, ResultWriter } from './results.js';

/** Writes a line for each row: the results, then the message. A row with no text is a blank line. */
export class TextWriter {
  private readonly fields: ResultWriter;

  constructor(
    private readonly out: ByteBuffer,
    private readonly reader: RowReader,
    output: Output,
  ) {
    const prefixes = output.fields.map((_, index) => (index > 0 ? '\t' : ''));
    this.fields = new ResultWriter(out, prefixes, output.format);
  }

  write(row: Row, results: Results | undefined, index: number): void {
    const { out } = this;
    if (results?.display) {
      out.write(results.display(index));
    } else if (results) {
      this.fields.write(results, index);
      out.push(TAB);
      this.writeOnOneLine(row);
    }
    out.push(NEWLINE);
  }

  private writeOnOneLine({ textStart, textEnd: end }: Row): void {
    const { source } = this.reader.values;
    let from = textStart;
    for (let at = findMark(source, QUOTE, from, end); at < end; at = findMark(source, QUOTE, at + 1, end)) {
      if (source.bytes[at] !== NEWLINE && source.bytes[at] !== CARRIAGE_RETURN) continue;
      this.out.copy(source, from, at);
      if (at > from || at === textStart) this.out.push(BLANK);
      from = at + 1;
    }
    this.out.copy(source, from, end);
  }
}
