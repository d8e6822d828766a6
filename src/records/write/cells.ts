import * as ascii from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { find, findMark, skipBlanks } from '../bytes/search.js';
import { LITERAL, PLAIN } from '../cells.js';

const NUMBER = /^[+-][\d., \u00a0\u202f]*\d(?:e[+-]?\d+)?\s*%?$/i;

/** Quotes a cell where it must, and keeps it from being run as a formula. */
export class CellWriter {
  readonly delimiter: number;

  constructor(
    private readonly out: ByteBuffer,
    delimiter: string,
    private readonly guardsFormulas: boolean,
  ) {
    this.delimiter = delimiter.charCodeAt(0);
  }

  /** `kind` is one of a `Cells`. */
  write(source: ByteBuffer, start: number, end: number, kind: number): void {
    const { out } = this;
    const isQuoted = kind !== PLAIN && this.needsQuotes(source, start, end);
    if (isQuoted) out.push(ascii.QUOTE);
    if (this.guardsFormulas && isFormula(source, start, end)) out.push(ascii.APOSTROPHE);
    if (isQuoted && kind === LITERAL) this.doubleQuotes(source, start, end);
    else out.copy(source, start, end);
    if (isQuoted) out.push(ascii.QUOTE);
  }

  private needsQuotes(source: ByteBuffer, start: number, end: number): boolean {
    const { delimiter } = this;
    for (let at = findMark(source, delimiter, start, end); at < end; at = findMark(source, delimiter, at + 1, end)) {
      const byte = source.bytes[at];
      if (byte === delimiter || byte === ascii.QUOTE || byte === ascii.NEWLINE || byte === ascii.CARRIAGE_RETURN)
        return true;
    }
    return false;
  }

  private doubleQuotes(source: ByteBuffer, start: number, end: number): void {
    const { out } = this;
    for (let at = start; at < end; ) {
      const quote = find(source, ascii.QUOTE, at, end);
      out.copy(source, at, Math.min(quote + 1, end));
      if (quote < end) out.push(ascii.QUOTE);
      at = quote + 1;
    }
  }
}

function isFormula(source: ByteBuffer, start: number, end: number): boolean {
  const at = skipBlanks(source, start, end);
  const first = at < end - 1 ? source.bytes[at] : 0;
  if (first === ascii.PLUS || first === ascii.HYPHEN) return !isSignedNumber(source, at, end);
  if (first === ascii.EQUALS || first === ascii.AT) return true;
  return at > start && (source.bytes[start] === ascii.TAB || source.bytes[start] === ascii.CARRIAGE_RETURN);
}

function isSignedNumber(source: ByteBuffer, sign: number, end: number): boolean {
  const { bytes } = source;
  let at = end - 1;
  while (isDigit(bytes[at]) || (bytes[at] === ascii.DOT && at < end - 1)) at--;
  // Most have only digits and a point, and need no string.
  return at === sign || NUMBER.test(source.text(sign, end));
}

function isDigit(byte: number): boolean {
  return byte >= ascii.ZERO && byte <= ascii.NINE;
}
