/**
 * Splits CSV and TSV. The CSV libraries cannot say where a block of whole records ends without parsing it, which is
 * what lets threads share a file, nor take up again after a broken quote, nor tell a TSV's stray quotes from real ones.
 */
import { BLANK, NEWLINE, QUOTE } from '../text/ascii.js';
import { type Dialect, RecordFault } from './layout.js';
import { CARRIAGE_RETURN, nextOrEnd, sliceLine } from './lines.js';

/** What `closingQuote` gives when the text ends first, and when the quote does not open a properly quoted cell. */
const UNCLOSED = -1;
const STRAY = -2;

/** Reads one record after another. */
export class CellReader {
  /** Where the next record starts. */
  position = 0;
  private nextDelimiter = -1;

  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
    /** The line on which the next record starts. */
    public line = 1,
  ) {}

  get hasMore(): boolean {
    return this.position < this.text.length;
  }

  /** @throws RecordFault at a broken quote; the reader then stands at the start of the line after that quote. */
  read(): string[] {
    const { text, dialect } = this;
    const cells: string[] = [];
    let lineEnd = nextOrEnd(text, dialect.newline, this.position);
    let end = this.position - 1;
    while (end < lineEnd) {
      const start = end + 1;
      const open = skipPadding(text, start, 1, dialect);
      const opens = text.charCodeAt(open) === QUOTE && dialect.quoting !== 'none';
      const close = opens ? closingQuote(text, open, dialect) : STRAY;
      if (close >= 0) {
        const content = text.slice(open + 1, close);
        cells.push(content.includes('"') ? content.replaceAll('""', '"') : content);
        for (; lineEnd < close; this.line++) lineEnd = nextOrEnd(text, dialect.newline, lineEnd + 1);
        end = afterQuote(text, close, dialect);
      } else if (opens && dialect.quoting === 'strict') {
        this.passLine(lineEnd);
        throw new RecordFault('a quoted cell is not closed, or holds a quote that is not doubled');
      } else {
        if (this.nextDelimiter < start) this.nextDelimiter = nextOrEnd(text, dialect.delimiter, start);
        end = Math.min(this.nextDelimiter, lineEnd);
        cells.push(end === lineEnd ? sliceLine(text, start, end) : text.slice(start, end));
      }
    }
    this.passLine(lineEnd);
    return cells;
  }

  private passLine(lineEnd: number): void {
    this.position = lineEnd + 1;
    this.line++;
  }
}

/** The length of the whole records at the start of `lines`, which ends with a line end. It visits only the quotes. */
export function wholeRecordsLength(lines: string, dialect: Dialect): number {
  let recordStart = 0;
  let lineEnd = nextOrEnd(lines, dialect.newline, 0);
  for (let quote = lines.indexOf('"'); quote >= 0; quote = lines.indexOf('"', quote + 1)) {
    if (!opensCell(lines, quote, dialect)) continue;
    for (; lineEnd < quote; lineEnd = nextOrEnd(lines, dialect.newline, recordStart)) recordStart = lineEnd + 1;
    const close = closingQuote(lines, quote, dialect);
    if (close === UNCLOSED) return recordStart;
    if (close !== STRAY) quote = close;
    else if (dialect.quoting === 'strict') quote = lineEnd;
    if (lineEnd < quote) lineEnd = nextOrEnd(lines, dialect.newline, quote);
  }
  return lines.length;
}

/** Whether some quote in `lines` is no part of a properly quoted cell, which a program that quotes would never write. */
export function hasStrayQuote(lines: string, dialect: Dialect, isWhole: boolean): boolean {
  for (let quote = lines.indexOf('"'); quote >= 0; quote = lines.indexOf('"', quote + 1)) {
    quote = opensCell(lines, quote, dialect) ? closingQuote(lines, quote, dialect) : STRAY;
    if (quote < 0) return quote === STRAY || isWhole;
  }
  return false;
}

/** People pad a CSV's quoted cells with spaces. */
function skipPadding(text: string, from: number, step: number, dialect: Dialect): number {
  let at = from;
  while (text.charCodeAt(at) === BLANK && dialect.quoting === 'strict') at += step;
  return at;
}

function isBoundary(text: string, at: number, dialect: Dialect): boolean {
  return at < 0 || at >= text.length || text[at] === dialect.delimiter || text[at] === dialect.newline;
}

function opensCell(text: string, quote: number, dialect: Dialect): boolean {
  return isBoundary(text, skipPadding(text, quote - 1, -1, dialect), dialect);
}

/** Where the delimiter or line end after a closing quote should be. */
function afterQuote(text: string, close: number, dialect: Dialect): number {
  const at = skipPadding(text, close + 1, 1, dialect);
  const isWindowsEnd = text.charCodeAt(at) === CARRIAGE_RETURN && text.charCodeAt(at + 1) === NEWLINE;
  return isWindowsEnd && dialect.newline === '\n' ? at + 1 : at;
}

function closingQuote(text: string, open: number, dialect: Dialect): number {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text.charCodeAt(close + 1) === QUOTE) close = text.indexOf('"', close + 2);
  if (close < 0) return UNCLOSED;
  if (!isBoundary(text, afterQuote(text, close, dialect), dialect)) return STRAY;
  return dialect.quoting === 'lenient' && joinsWholeRows(text, open, close, dialect) ? STRAY : close;
}

/** Two stray quotes can look like one quoted cell. They are stray if their lines have the right cells as they stand. */
function joinsWholeRows(text: string, open: number, close: number, dialect: Dialect): boolean {
  const joinsCells = text.slice(open, close).includes(dialect.delimiter);
  return joinsCells && isInWholeRow(text, open, dialect) && isInWholeRow(text, close, dialect);
}

function isInWholeRow(text: string, quote: number, { delimiter, newline, columns }: Dialect): boolean {
  let cells = 1;
  for (const step of [-1, 1]) {
    for (let at = quote; cells <= columns.length && (text[at] ?? newline) !== newline; at += step) {
      if (text[at] === delimiter) cells++;
    }
  }
  return cells === columns.length;
}
