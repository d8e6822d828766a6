/** Finds where the values of a JSON array start and end, by their brackets alone, so that an invalid one spoils no other. */
import {
  BACKSLASH,
  BLANK,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
} from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { findMark } from '../bytes/search.js';

/** The first index from `from` on that is neither white space nor a separator. */
export function nextValue({ bytes }: ByteBuffer, from: number, length: number): number {
  let at = from;
  while (at < length && (bytes[at] <= BLANK || bytes[at] === COMMA || bytes[at] === COLON)) at++;
  return at;
}

/** The end of the value at `start`, or -1 if the bytes, or the array around the value, end first. */
export function valueEnd(source: ByteBuffer, start: number, length: number): number {
  if (source.bytes[start] === CLOSE_BRACKET) return -1;
  let depth = 0;
  for (let at = start; at < length; at++) {
    const byte = source.bytes[at];
    if (byte === QUOTE) {
      at = closingQuote(source, at, length);
      if (depth === 0 && at < length) return at + 1;
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      depth++;
    } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
      if (depth === 0) return Math.max(at, start + 1);
      if (--depth === 0) return at + 1;
    } else if (depth === 0 && (byte === COMMA || byte <= BLANK)) {
      return at;
    }
  }
  return -1;
}

function closingQuote(source: ByteBuffer, open: number, length: number): number {
  let at = findMark(source, BACKSLASH, open + 1, length);
  while (at < length && source.bytes[at] !== QUOTE) {
    at = findMark(source, BACKSLASH, at + (source.bytes[at] === BACKSLASH ? 2 : 1), length);
  }
  return at;
}

/** The length of the whole values at the start of `source`, up to one whose end is plain without what follows it. */
export function wholeValuesLength(source: ByteBuffer): number {
  let length = 0;
  for (let end = 0; ; ) {
    end = valueEnd(source, nextValue(source, end, source.length), source.length);
    if (end < 0) return length;
    const last = source.bytes[end - 1];
    if (last === QUOTE || last === CLOSE_BRACE || last === CLOSE_BRACKET) length = end;
  }
}
