/**
 * Searches in UTF-8, for ASCII bytes, four bytes at a time. Subtracting n from each byte of a word borrows from a byte
 * that is below n, which sets its top bit. A borrow may also flag later bytes, but never an earlier one.
 * Every search returns `end` if it finds nothing.
 */
import { BLANK, CARRIAGE_RETURN, LAST_ASCII, TAB } from './ascii.js';
import type { ByteBuffer } from './byte-buffer.js';

const EACH_BYTE = 0x01010101;
const TOP_BITS = 0x80808080 | 0;
/** Flipping this bit turns a quote into 0x20 and a blank into 0x22, and keeps the control characters below both. */
const QUOTE_FLIP = 0x02020202;
const ABOVE_FLIPPED_QUOTE = 0x21212121;

/** The bytes that start white space outside ASCII: the first takes two bytes in all, and the others three. */
const WIDE_BLANK_LEADS = [0xc2, 0xe1, 0xe2, 0xe3, 0xef];

function firstFlagged(flags: number, at: number, end: number): number {
  return Math.min(at + ((31 - Math.clz32(flags & -flags)) >> 3), end);
}

export function find({ view }: ByteBuffer, byte: number, start: number, end: number): number {
  const sought = Math.imul(byte, EACH_BYTE);
  for (let at = start; at < end; at += 4) {
    const word = view.getInt32(at, true);
    const flags = ((word ^ sought) - EACH_BYTE) & ~word & TOP_BITS;
    if (flags !== 0) return firstFlagged(flags, at, end);
  }
  return end;
}

/** Finds a quote, a control character or `byte`: all that can end a cell or a JSON string, or needs escaping in one. */
export function findMark({ view }: ByteBuffer, byte: number, start: number, end: number): number {
  const sought = Math.imul(byte, EACH_BYTE);
  for (let at = start; at < end; at += 4) {
    const word = view.getInt32(at, true);
    const flags = (((word ^ QUOTE_FLIP) - ABOVE_FLIPPED_QUOTE) | ((word ^ sought) - EACH_BYTE)) & ~word & TOP_BITS;
    if (flags !== 0) return firstFlagged(flags, at, end);
  }
  return end;
}

export function countOf(source: ByteBuffer, byte: number, start: number, end: number): number {
  let count = 0;
  for (let at = find(source, byte, start, end); at < end; at = find(source, byte, at + 1, end)) count++;
  return count;
}

/** Finds the first character that `String.prototype.trim` would keep. */
export function skipBlanks(source: ByteBuffer, start: number, end: number): number {
  for (let at = start; at < end; at++) {
    const byte = source.bytes[at];
    if (byte === BLANK || (byte >= TAB && byte <= CARRIAGE_RETURN)) continue;
    const length = byte === WIDE_BLANK_LEADS[0] ? 2 : 3;
    if (byte <= LAST_ASCII || !WIDE_BLANK_LEADS.includes(byte) || source.text(at, at + length).trim() !== '') return at;
    at += length - 1;
  }
  return end;
}

export function isBlank(source: ByteBuffer, start: number, end: number): boolean {
  return skipBlanks(source, start, end) === end;
}

/** Where a line's content ends: before the `\r` of a Windows line end. */
export function contentEnd({ bytes }: ByteBuffer, start: number, lineEnd: number): number {
  return lineEnd > start && bytes[lineEnd - 1] === CARRIAGE_RETURN ? lineEnd - 1 : lineEnd;
}
