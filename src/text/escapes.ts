/** Reads HTML entities and literal `\u2019` escapes from bytes. */

import { characterEntitiesHtml4 } from 'character-entities-html4';
import { AMPERSAND, BACKSLASH, HASH, LOWER_U, LOWER_X, SEMICOLON } from './ascii.js';
import { bytes } from './buffers.js';
import { ALPHANUMERIC, lowerByte, skipAscii } from './characters.js';

/** What was read is one number, its length in bytes above the code point that it stands for. 0 is nothing. */
export const CODE_POINT_BITS = 21;

const REPLACEMENT_CHARACTER = 0xfffd;
const LAST_CODE_POINT = 0x10ffff;
const HIGH_SURROGATES = 0xd800;
const LOW_SURROGATES = 0xdc00;
const SURROGATE_MASK = 0x3ff;
const ESCAPE_LENGTH = '\\u2019'.length;
const LONGEST_NAME = 8;

const NAMED = new Map([...Object.entries(characterEntitiesHtml4), ['apos', "'"]]);
/** What each byte is worth as a hexadecimal digit, or 16 if it is none. */
const DIGIT_VALUES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const value = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(value) ? 16 : value;
});

function found(length: number, codePoint: number): number {
  const isValid = codePoint <= LAST_CODE_POINT && (codePoint < HIGH_SURROGATES || codePoint > 0xdfff);
  return (length << CODE_POINT_BITS) | (isValid ? codePoint : REPLACEMENT_CHARACTER);
}

/** The number that the bytes from `start` up to `end` spell, or -1 if one is no digit. */
function numberAt(start: number, end: number, radix: number): number {
  let value = 0;
  for (let position = start; position < end; position++) {
    const digit = DIGIT_VALUES[bytes[position]];
    if (digit >= radix) return -1;
    value = radix * value + digit;
  }
  return value;
}

function namedAt(start: number, end: number): number {
  let name = '';
  for (let position = start; position < end; position++) name += String.fromCharCode(bytes[position]);
  // Most entities in tweets are this one.
  if (name === 'amp') return AMPERSAND;
  return (NAMED.get(name) ?? NAMED.get(name.toLowerCase()))?.charCodeAt(0) ?? -1;
}

/** The value of `&name;`, `&#39;` or `&#x27;`, whose semicolon is at `end`, or -1. */
function entityValue(start: number, end: number): number {
  if (bytes[start + 1] !== HASH) return end - start - 1 <= LONGEST_NAME ? namedAt(start + 1, end) : -1;
  const isHexadecimal = lowerByte(bytes[start + 2]) === LOWER_X;
  const first = start + (isHexadecimal ? 3 : 2);
  const fits = end > first && end - start <= '&#x10ffff'.length;
  return fits ? numberAt(first, end, isHexadecimal ? 16 : 10) : -1;
}

function entityAt(start: number): number {
  const end = skipAscii(bytes[start + 1] === HASH ? start + 2 : start + 1, ALPHANUMERIC);
  const value = bytes[end] === SEMICOLON ? entityValue(start, end) : -1;
  return value < 0 ? 0 : found(end + 1 - start, value);
}

/** The UTF-16 code unit that is escaped at `start`, or -1. */
function unitAt(start: number): number {
  const isEscape = bytes[start] === BACKSLASH && lowerByte(bytes[start + 1]) === LOWER_U;
  return isEscape ? numberAt(start + 2, start + ESCAPE_LENGTH, 16) : -1;
}

function escapeAt(start: number): number {
  const first = unitAt(start);
  if (first < 0) return 0;
  const second = (first & ~SURROGATE_MASK) === HIGH_SURROGATES ? unitAt(start + ESCAPE_LENGTH) : -1;
  if ((second & ~SURROGATE_MASK) !== LOW_SURROGATES) return found(ESCAPE_LENGTH, first);
  return found(2 * ESCAPE_LENGTH, 0x10000 + ((first & SURROGATE_MASK) << 10) + (second & SURROGATE_MASK));
}

/** The entity or the escape that starts at `start`. */
export function encodedAt(start: number): number {
  if (bytes[start] === AMPERSAND) return entityAt(start);
  return bytes[start] === BACKSLASH ? escapeAt(start) : 0;
}
