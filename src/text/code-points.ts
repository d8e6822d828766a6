/** Code points in bytes, for messages and JSON strings alike: read from `\u2019` escapes, and written as UTF-8. */
import { BACKSLASH, LOWER_U } from './ascii.js';
import { lowerByte } from './bytes.js';

/** A reading is one number, its length in bytes above the code point that it stands for. 0 is nothing. */
export const CODE_POINT_BITS = 21;
export const CODE_POINT_MASK = (1 << CODE_POINT_BITS) - 1;
export const ESCAPE_LENGTH = '\\u2019'.length;

const REPLACEMENT_CHARACTER = 0xfffd;
const LAST_CODE_POINT = 0x10ffff;
const HIGH_SURROGATES = 0xd800;
const LOW_SURROGATES = 0xdc00;
const SURROGATE_MASK = 0x3ff;

/** What each byte is worth as a hexadecimal digit, or -1. */
export const DIGIT_VALUES = new Int8Array(256).fill(-1);
for (const digit of '0123456789abcdefABCDEF') DIGIT_VALUES[digit.charCodeAt(0)] = Number.parseInt(digit, 16);

/** What is no character, such as half of a surrogate pair, is read as U+FFFD. */
export function readingOf(length: number, codePoint: number): number {
  const isValid = codePoint <= LAST_CODE_POINT && (codePoint < HIGH_SURROGATES || codePoint > 0xdfff);
  return (length << CODE_POINT_BITS) | (isValid ? codePoint : REPLACEMENT_CHARACTER);
}

/** The UTF-16 code unit that is escaped at `start`, with `u` or `U`; negative if none is. */
export function unitAt(bytes: Uint8Array, start: number): number {
  if (bytes[start] !== BACKSLASH || lowerByte(bytes[start + 1]) !== LOWER_U) return -1;
  let unit = 0;
  for (let digit = 2; digit < ESCAPE_LENGTH; digit++) unit = (unit << 4) | DIGIT_VALUES[bytes[start + digit]];
  return unit;
}

/** The reading of the escape, or of the pair of them, at `start`. */
export function escapeAt(bytes: Uint8Array, start: number): number {
  const first = unitAt(bytes, start);
  if (first < 0) return 0;
  const second = (first & ~SURROGATE_MASK) === HIGH_SURROGATES ? unitAt(bytes, start + ESCAPE_LENGTH) : -1;
  if ((second & ~SURROGATE_MASK) !== LOW_SURROGATES) return readingOf(ESCAPE_LENGTH, first);
  return readingOf(2 * ESCAPE_LENGTH, 0x10000 + ((first & SURROGATE_MASK) << 10) + (second & SURROGATE_MASK));
}

/** Writes up to four bytes, and returns where they end. */
export function writeCodePoint(bytes: Uint8Array, position: number, codePoint: number): number {
  if (codePoint < 0x80) {
    bytes[position] = codePoint;
    return position + 1;
  }
  const width = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  let rest = codePoint;
  for (let offset = width - 1; offset > 0; offset--) {
    bytes[position + offset] = 0x80 | (rest & 0x3f);
    rest >>= 6;
  }
  bytes[position] = (0xf00 >> width) | rest;
  return position + width;
}
