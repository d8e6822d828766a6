import { NEWLINE, TAB } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { findMark } from '../bytes/search.js';
import type { Row } from '../rows.js';
import { type Finding, RowWriter } from './writer.js';

/** Writes a line for each row: the results, then the message. A row with no text is a blank line. */
export class TextWriter extends RowWriter {
  private readonly prefixes = this.output.fields.map((_, index) => ByteBuffer.of(index > 0 ? '\t' : ''));
  /** To a spreadsheet, a tab would start a cell that has no guard. */
  private readonly breaks = this.output.guardsFormulas ? /[\t\r\n]+/g : /[\r\n]+/g;

  write(row: Row, finding?: Partial<Finding>): void {
    const { out } = this;
    const { source, textStart, textEnd } = row;
    if (finding) {
      this.writeFields(this.prefixes, finding);
      out.push(TAB);
      this.cellWriter.guard(source, textStart, textEnd, true);
      if (findMark(source, TAB, textStart, textEnd) === textEnd) out.copy(source, textStart, textEnd);
      else out.write(row.text.replace(this.breaks, ' '));
    }
    out.push(NEWLINE);
  }

  string(text: string): void {
    const spelling = ByteBuffer.of(text.replace(/[\t\r\n]+/g, ' '));
    this.cellWriter.guard(spelling, 0, spelling.length, true);
    this.out.add(spelling);
  }
}
