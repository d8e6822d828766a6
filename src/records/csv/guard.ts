/**
 * The guard is the `'` that keeps a spreadsheet from running a cell as a formula. A cell that only looks guarded gets one too,
 * so taking the guard off always gives the cell back.
 */
import * as ascii from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { skipBlanks } from '../bytes/search.js';

const NUMBER = /^[+-][\d., \u00a0\u202f]*\d(?:e[+-]?\d+)?\s*%?$/i;

/** `isBare`: the cell is written as it is, so a spreadsheet would take a quote at its start for the cell's own. */
export function needsGuard(source: ByteBuffer, start: number, end: number, isBare = false): boolean {
  const { bytes } = source;
  let from = start;
  if (isBare || bytes[from] === ascii.APOSTROPHE) {
    while (from < end && (bytes[from] === ascii.APOSTROPHE || bytes[from] === ascii.QUOTE)) from++;
  }
  const at = skipBlanks(source, from, end);
  const first = at < end - 1 ? bytes[at] : 0;
  if (first === ascii.PLUS || first === ascii.HYPHEN) return !isSignedNumber(source, at, end);
  if (first === ascii.EQUALS || first === ascii.AT) return true;
  return at > from && (bytes[from] === ascii.TAB || bytes[from] === ascii.CARRIAGE_RETURN);
}

/** Where the cell starts without its guard. */
export function pastGuard(source: ByteBuffer, start: number, end: number): number {
  return source.bytes[start] === ascii.APOSTROPHE && needsGuard(source, start, end) ? start + 1 : start;
}

export function withoutGuard(cell: string): string {
  if (!cell.startsWith("'")) return cell;
  const source = ByteBuffer.of(cell);
  return cell.slice(pastGuard(source, 0, source.length));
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
