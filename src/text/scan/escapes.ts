/** Reads HTML entities and literal `\u2019` escapes from bytes. */

import { characterEntitiesHtml4 } from 'character-entities-html4';
import { AMPERSAND, HASH, LOWER_X, SEMICOLON } from '../ascii.js';
import { ALPHANUMERIC, lowerByte } from '../bytes.js';
import { DIGIT_VALUES, escapeAt, readingOf } from '../code-points.js';
import { bytes } from './buffers.js';
import { skipAscii } from './characters.js';

const LONGEST_NAME = 8;

const NAMED = new Map([...Object.entries(characterEntitiesHtml4), ['apos', "'"]]);

/** The number that the bytes from `start` up to `end` spell, or -1 if one is no digit. */
function numberAt(start: number, end: number, radix: number): number {
  let value = 0;
  for (let position = start; position < end; position++) {
    const digit = DIGIT_VALUES[bytes[position]];
    if (digit < 0 || digit >= radix) return -1;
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
  return value < 0 ? 0 : readingOf(end + 1 - start, value);
}

/** The reading of the entity or the escape that starts at `start`. */
export function encodedAt(start: number): number {
  return bytes[start] === AMPERSAND ? entityAt(start) : escapeAt(bytes, start);
}
