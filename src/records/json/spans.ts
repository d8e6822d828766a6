/** Finds where JSON values start and end, by their brackets alone, so that an invalid one spoils no other. */
import * as ascii from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { findMark } from '../bytes/search.js';

/** The first index from `from` on that is neither white space nor a separator. */
export function nextValue({ bytes }: ByteBuffer, from: number, length: number): number {
  let at = from;
  while (at < length && (bytes[at] <= ascii.BLANK || bytes[at] === ascii.COMMA || bytes[at] === ascii.COLON)) at++;
  return at;
}

/** The end of the value at `start`, or -1 if the bytes end first. A stray bracket counts as a value. */
export function valueEnd(source: ByteBuffer, start: number, length: number): number {
  let depth = 0;
  for (let at = start; at < length; at++) {
    const byte = source.bytes[at];
    if (byte === ascii.QUOTE) {
      at = closingQuote(source, at, length);
      if (depth === 0 && at < length) return at + 1;
    } else if (byte === ascii.OPEN_BRACE || byte === ascii.OPEN_BRACKET) {
      depth++;
    } else if (byte === ascii.CLOSE_BRACE || byte === ascii.CLOSE_BRACKET) {
      if (depth === 0) return Math.max(at, start + 1);
      if (--depth === 0) return at + 1;
    } else if (depth === 0 && (byte === ascii.COMMA || byte <= ascii.BLANK)) {
      return at;
    }
  }
  return -1;
}

function closingQuote(source: ByteBuffer, open: number, length: number): number {
  let at = findMark(source, ascii.BACKSLASH, open + 1, length);
  while (at < length && source.bytes[at] !== ascii.QUOTE) {
    at = findMark(source, ascii.BACKSLASH, at + (source.bytes[at] === ascii.BACKSLASH ? 2 : 1), length);
  }
  return at;
}

/** Valid JSON without its line breaks, which are never inside a string, and the indentation after them. */
export function onOneLine(json: string): string {
  return json.replace(/[\r\n]\s*/g, '');
}
