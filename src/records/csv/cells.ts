import { QUOTE } from '../bytes/ascii.js';
import { contentEnd, countOf, findMark } from '../bytes/search.js';
import { type Dialect, RecordFault } from '../layout/layout.js';
import { LITERAL, PLAIN, QUOTED, type Values } from '../values.js';
import { Quotes } from './quotes.js';

/** Splits the CSV or TSV in the first `length` bytes of `values.source`, one record after another. */
export class CellReader {
  /** Where the next record starts. */
  position = 0;
  private readonly quotes: Quotes;
  private readonly hasQuoting: boolean;

  constructor(
    private readonly values: Values,
    private readonly length: number,
    dialect: Dialect,
    /** The line on which the next record starts. */
    public line = 1,
  ) {
    this.quotes = new Quotes(values.source, length, dialect);
    this.hasQuoting = dialect.quoting !== 'none';
  }

  get hasMore(): boolean {
    return this.position < this.length;
  }

  /**
   * Adds a record's cells to the values.
   * @throws RecordFault at a broken quote; the reader then stands at the start of the line after that quote.
   */
  read(): void {
    const { quotes } = this;
    let end = this.readCell(this.position);
    while (quotes.byteAt(end) === quotes.delimiter) end = this.readCell(end + 1);
    this.passLine(end);
  }

  /** Returns where the delimiter or line end after the cell is. */
  private readCell(start: number): number {
    const { quotes, values } = this;
    const open = quotes.skipPadding(start, 1);
    if (quotes.byteAt(open) !== QUOTE || !this.hasQuoting) return this.readUnquoted(start);
    const close = quotes.closingQuote(open);
    if (close >= 0) {
      values.add(open + 1, close, QUOTED);
      this.line += countOf(values.source, quotes.newline, open, close);
      return quotes.afterQuote(close);
    }
    if (!quotes.isStrict) return this.readUnquoted(start);
    this.passLine(quotes.lineEnd(open));
    throw new RecordFault('a quoted cell is not closed, or holds a quote that is not doubled');
  }

  private readUnquoted(start: number): number {
    const { quotes, values, length } = this;
    const firstMark = findMark(values.source, quotes.delimiter, start, length);
    let boundary = firstMark;
    while (!quotes.isBoundary(boundary)) boundary = findMark(values.source, quotes.delimiter, boundary + 1, length);
    const end = quotes.byteAt(boundary) === quotes.newline ? contentEnd(values.source, start, boundary) : boundary;
    values.add(start, end, firstMark < end ? LITERAL : PLAIN);
    return boundary;
  }

  private passLine(lineEnd: number): void {
    this.position = lineEnd + 1;
    this.line++;
  }
}
