import { QUOTE } from '../bytes/ascii.js';
import { contentEnd, countOf, findMark } from '../bytes/search.js';
import { type Cells, LITERAL, PLAIN, QUOTED } from '../cells.js';
import { RecordFault } from '../faults.js';
import type { Dialect } from '../layout/layout.js';
import { Quotes } from './quotes.js';

/** Splits the CSV or TSV in the first `length` bytes of `cells.source`, one record after another. */
export class Splitter extends Quotes {
  /** Where the next record starts. */
  position = 0;

  constructor(
    private readonly cells: Cells,
    length: number,
    dialect: Dialect,
    /** The line on which the next record starts. */
    public line = 1,
  ) {
    super(cells.source, length, dialect);
  }

  get hasMore(): boolean {
    return this.position < this.length;
  }

  /**
   * Adds a record's cells.
   * @throws RecordFault at a broken quote; the reader then stands at the start of the line after that quote.
   */
  read(): void {
    let end = this.readCell(this.position);
    while (this.byteAt(end) === this.delimiter) end = this.readCell(end + 1);
    this.passLine(end);
  }

  /** Returns where the delimiter or line end after the cell is. */
  private readCell(start: number): number {
    const open = this.skipPadding(start, 1);
    if (this.byteAt(open) !== QUOTE || this.quoting === 'none') return this.readUnquoted(start);
    const close = this.closingQuote(open);
    if (close >= 0) {
      this.cells.add(open + 1, close, QUOTED);
      this.line += countOf(this.source, this.newline, open, close);
      return this.afterQuote(close);
    }
    if (this.quoting !== 'strict') return this.readUnquoted(start);
    this.passLine(this.lineEnd(open));
    throw new RecordFault('a quoted cell is not closed, or holds a quote that is not doubled');
  }

  private readUnquoted(start: number): number {
    const { source, length } = this;
    const firstMark = findMark(source, this.delimiter, start, length);
    let boundary = firstMark;
    while (!this.isBoundary(boundary)) boundary = findMark(source, this.delimiter, boundary + 1, length);
    const end = this.byteAt(boundary) === this.newline ? contentEnd(source, start, boundary) : boundary;
    this.cells.add(start, end, firstMark < end ? LITERAL : PLAIN);
    return boundary;
  }

  private passLine(lineEnd: number): void {
    this.position = lineEnd + 1;
    this.line++;
  }
}
