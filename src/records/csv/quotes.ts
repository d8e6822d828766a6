/**
 * Tells which quotes of a CSV or TSV enclose cells. The CSV libraries cannot say where a block of whole records ends
 * without parsing it, which is what lets threads share a file, nor take up again after a broken quote, nor tell a TSV's
 * stray quotes from real ones.
 */
import { BLANK, CARRIAGE_RETURN, NEWLINE, QUOTE } from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { find, findMark } from '../bytes/search.js';
import type { Dialect } from '../layout/layout.js';

/** What `closingQuote` gives when the table ends first, and when the quote does not open a properly quoted cell. */
const UNCLOSED = -1;
const STRAY = -2;

/** The first `length` bytes of `source`, as a table. */
export class Quotes {
  readonly delimiter: number;
  readonly newline: number;
  protected readonly quoting: Dialect['quoting'];
  private readonly width: number;

  constructor(
    protected readonly source: ByteBuffer,
    protected readonly length: number,
    dialect: Dialect,
  ) {
    this.delimiter = dialect.delimiter.charCodeAt(0);
    this.newline = dialect.newline;
    this.quoting = dialect.quoting;
    this.width = dialect.columns.length;
  }

  /** Negative if the quote at `open` starts no properly quoted cell. */
  closingQuote(open: number): number {
    const close = this.pairedQuote(open);
    return close >= 0 && this.quoting === 'wary' && this.joinsWholeRows(open, close) ? STRAY : close;
  }

  /** Where the delimiter or line end after a closing quote should be. */
  afterQuote(close: number): number {
    const at = this.skipPadding(close + 1, 1);
    const isWindowsEnd = this.byteAt(at) === CARRIAGE_RETURN && at + 1 < this.length && this.byteAt(at + 1) === NEWLINE;
    return isWindowsEnd && this.newline === NEWLINE ? at + 1 : at;
  }

  /** People pad a CSV's quoted cells with spaces. */
  skipPadding(from: number, step: number): number {
    let at = from;
    while (this.byteAt(at) === BLANK && this.quoting === 'strict') at += step;
    return at;
  }

  isBoundary(at: number): boolean {
    const byte = this.byteAt(at);
    return byte === this.delimiter || byte === this.newline;
  }

  /** Outside the table there are only line ends. */
  byteAt(at: number): number {
    return at >= 0 && at < this.length ? this.source.bytes[at] : this.newline;
  }

  /** The length of the whole records, if the table ends with a line end. It visits only the quotes near the end. */
  wholeRecordsLength(): number {
    let recordStart = this.lastSureRecordStart();
    let lineEnd = this.lineEnd(recordStart);
    for (let quote = this.nextQuote(recordStart); quote < this.length; quote = this.nextQuote(quote + 1)) {
      if (!this.opensCell(quote)) continue;
      for (; lineEnd < quote; lineEnd = this.lineEnd(recordStart)) recordStart = lineEnd + 1;
      const close = this.closingQuote(quote);
      if (close === UNCLOSED) return recordStart;
      if (close !== STRAY) quote = close;
      else if (this.quoting === 'strict') quote = lineEnd;
      if (lineEnd < quote) lineEnd = this.lineEnd(quote);
    }
    return this.length;
  }

  /**
   * How a TSV is quoted, by its quotes from `start` on. A program that quotes writes no stray quote, and one that does not
   * writes no cell that needs its quotes.
   */
  judgeQuoting(start: number, isWhole: boolean): Dialect['quoting'] {
    let hasNeededPair = false;
    let hasDoubtfulPair = false;
    for (let open = this.nextQuote(start); open < this.length;) {
      const close = this.opensCell(open) ? this.pairedQuote(open) : STRAY;
      if (close === UNCLOSED && !isWhole) break;
      if (close < 0) return 'none';
      if (this.joinsWholeRows(open, close)) hasDoubtfulPair = true;
      else hasNeededPair ||= findMark(this.source, this.delimiter, open + 1, close) < close;
      open = this.nextQuote(close + 1);
    }
    if (hasNeededPair) return 'lenient';
    return hasDoubtfulPair ? 'none' : 'wary';
  }

  lineEnd(from: number): number {
    return find(this.source, this.newline, from, this.length);
  }

  /** Inside a quoted cell quotes come in pairs, so a line is inside one only if the last odd run before it opens a cell. */
  private lastSureRecordStart(): number {
    const { bytes } = this.source;
    let lineStart = this.length;
    for (let runStart = lineStart; runStart > 0;) {
      const runEnd = bytes.lastIndexOf(QUOTE, runStart - 1) + 1;
      runStart = runEnd;
      while (this.byteAt(runStart - 1) === QUOTE) runStart--;
      if ((runEnd - runStart) % 2 === 0) continue;
      if (!this.opensCell(runStart)) break;
      lineStart = bytes.lastIndexOf(this.newline, runStart) + 1;
      runStart = lineStart;
    }
    return lineStart;
  }

  private pairedQuote(open: number): number {
    let close = this.nextQuote(open + 1);
    while (this.byteAt(close + 1) === QUOTE) close = this.nextQuote(close + 2);
    if (close === this.length) return UNCLOSED;
    return this.isBoundary(this.afterQuote(close)) ? close : STRAY;
  }

  private nextQuote(from: number): number {
    return find(this.source, QUOTE, from, this.length);
  }

  private opensCell(quote: number): boolean {
    return this.isBoundary(this.skipPadding(quote - 1, -1));
  }

  /** Two stray quotes can look like one quoted cell. They are stray if their lines have the right cells as they stand. */
  private joinsWholeRows(open: number, close: number): boolean {
    const joinsCells = find(this.source, this.delimiter, open, close) < close;
    return joinsCells && this.isInWholeRow(open) && this.isInWholeRow(close);
  }

  private isInWholeRow(quote: number): boolean {
    let cells = 1;
    for (const step of [-1, 1]) {
      for (let at = quote; cells <= this.width && this.byteAt(at) !== this.newline; at += step) {
        if (this.byteAt(at) === this.delimiter) cells++;
      }
    }
    return cells === this.width;
  }
}
