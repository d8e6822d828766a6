import { APOSTROPHE, CARRIAGE_RETURN, NEWLINE, QUOTE } from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { find, findMark } from '../bytes/search.js';
import { PLAIN, QUOTED } from '../cells.js';
import { needsGuard } from '../csv/guard.js';
import type { Output } from './output.js';

/** Quotes a cell where it must, and keeps it from being run as a formula. */
export class CellWriter {
  guardedCount = 0;
  readonly delimiter: number;

  constructor(
    private readonly out: ByteBuffer,
    private readonly output: Output,
  ) {
    this.delimiter = output.delimiter.charCodeAt(0);
  }

  /** `kind` is one of a `Cells`. `isString` asks for quotes, which in a sheet keep a cell from becoming a number. */
  write(source: ByteBuffer, start: number, end: number, kind: number, isString = false): void {
    const { out } = this;
    const isQuoted = isString || (kind !== PLAIN && this.needsQuotes(source, start, end));
    if (isQuoted) out.push(QUOTE);
    this.guard(source, start, end, false);
    if (isQuoted && kind !== QUOTED) this.doubleQuotes(source, start, end);
    else out.copy(source, start, end);
    if (isQuoted) out.push(QUOTE);
  }

  /** Writes the guard that the cell needs, if any. */
  guard(source: ByteBuffer, start: number, end: number, isBare: boolean): void {
    if (!this.output.guardsFormulas || !needsGuard(source, start, end, isBare)) return;
    this.out.push(APOSTROPHE);
    this.guardedCount++;
  }

  private needsQuotes(source: ByteBuffer, start: number, end: number): boolean {
    const { delimiter } = this;
    for (let at = findMark(source, delimiter, start, end); at < end; at = findMark(source, delimiter, at + 1, end)) {
      const byte = source.bytes[at];
      if (
        byte === delimiter ||
        byte === QUOTE ||
        byte === NEWLINE ||
        byte === CARRIAGE_RETURN ||
        byte === this.output.newline
      )
        return true;
    }
    return false;
  }

  private doubleQuotes(source: ByteBuffer, start: number, end: number): void {
    for (let at = start; at < end;) {
      const quote = find(source, QUOTE, at, end);
      this.out.copy(source, at, Math.min(quote + 1, end));
      if (quote < end) this.out.push(QUOTE);
      at = quote + 1;
    }
  }
}
