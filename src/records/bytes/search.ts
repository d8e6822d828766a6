/**
 * Searches in UTF-8, for ASCII bytes, four bytes at a time. Subtracting n from each byte of a word borrows from a byte
 * that is below n, which sets its top bit. A borrow may also flag later bytes, but never an earlier one.
 * Every search returns `end` if it finds nothing.
 */
import { BLANK, CARRIAGE_RETURN, TAB } from './ascii.js';
import type { ByteBuffer } from './byte-buffer.js';

const EACH_BYTE = 0x01010101;
const LOW_BITS = 0x7f7f7f7f;
const TOP_BITS = 0x80808080 | 0;
/** Flipping this bit turns a quote into 0x20 and a blank into 0x22, and keeps the control characters below both. */
const QUOTE_FLIP = 0x02020202;
const ABOVE_FLIPPED_QUOTE = 0x21212121;

const TWO_BYTE_LEAD = 0xc0;
const THREE_BYTE_LEAD = 0xe0;
const FOUR_BYTE_LEAD = 0xf0;
const WHITE_SPACE = /\s/;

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

export function countOf({ view }: ByteBuffer, byte: number, start: number, end: number): number {
  const sought = Math.imul(byte, EACH_BYTE);
  const rest = Math.max(end - start, 0) & 7;
  let count = 0;
  for (let at = start; at < start + rest; at++) count += Number(view.getUint8(at) === byte);
  for (let at = start + rest; at < end; at += 8) {
    const ones = zeroBytes(view.getInt32(at, true) ^ sought) + zeroBytes(view.getInt32(at + 4, true) ^ sought);
    count = (count + (Math.imul(ones, EACH_BYTE) >>> 24)) | 0;
  }
  return count;
}

/** 1 in each byte that is 0. A sum in place of the difference has no borrows, so every flag is right. */
function zeroBytes(word: number): number {
  return (~(((word & LOW_BITS) + LOW_BITS) | word) >>> 7) & EACH_BYTE;
}

/** Finds the first character that `String.prototype.trim` would keep. */
export function skipBlanks({ bytes }: ByteBuffer, start: number, end: number): number {
  let at = start;
  while (at < end) {
    const byte = bytes[at];
    const width = byte < TWO_BYTE_LEAD ? Number(isAsciiBlank(byte)) : wideBlankLength(bytes, at);
    if (width === 0) return at;
    at += width;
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

function isAsciiBlank(byte: number): boolean {
  return byte === BLANK || (byte >= TAB && byte <= CARRIAGE_RETURN);
}

/** 0 if the character is not white space. */
function wideBlankLength(bytes: Uint8Array, at: number): number {
  if (bytes[at] >= FOUR_BYTE_LEAD) return 0;
  const length = bytes[at] < THREE_BYTE_LEAD ? 2 : 3;
  let code = bytes[at] & 0x1f;
  for (let next = 1; next < length; next++) code = (code << 6) | (bytes[at + next] & 0x3f);
  return WHITE_SPACE.test(String.fromCharCode(code)) ? length : 0;
}
