/**
 * Undoes what texts suffer on their way: HTML's tags and entities, literal `\u2019` escapes, curly quotes, split accents
 * and styled letters.
 */

import { characterEntitiesHtml4 } from 'character-entities-html4';
import { AMPERSAND, APOSTROPHE, BACKTICK, HASH, LESS, LOWER_X, NEWLINE, QUOTE, SEMICOLON } from '../ascii.js';
import { ALPHANUMERIC, BYTE_CLASSES, byteSet, LETTER, lowerByte, widthOf } from '../bytes.js';
import { CODE_POINT_BITS, CODE_POINT_MASK, DIGIT_VALUES, escapeAt, readingOf, writeCodePoint } from '../code-points.js';
import { bytes, view } from './buffers.js';
import { classAt, codePointAt, skipAscii } from './characters.js';
import { mayStartTag, Tags } from './html.js';
import type { Origins } from './origins.js';
import { isLine, STARTS_STYLED, unstyled } from './styled.js';

const ACUTE_ACCENT = 0xb4;
const FIRST_ACCENT = 0x300;
const LAST_ACCENT = 0x36f;

/**
 * The 0 that ends the text, and the first bytes of all that may be rewritten: tags, entities, escapes, accents,
 * styled letters and the characters of `straighten`. Any other byte is kept, whatever character it is part of.
 */
const SPECIAL = byteSet(`\0<&\\\`\xc2\xca\xcc\xcd\xe2${STARTS_STYLED}`);

/** Whether `text`, which takes `byteLength` bytes, is anything but ASCII that stands for itself. */
export function needsDecoding(text: string, byteLength: number): boolean {
  return (
    byteLength !== text.length || text.includes('&') || text.includes('<') || text.includes('\\') || text.includes('`')
  );
}

/** Decodes `bytes` from `start` up to `end` in place, which only ever shortens them, and returns where they end now. */
export function decode(start: number, end: number, origins?: Origins): number {
  let read = nextSpecial(start);
  let written = read;
  let tags: Tags | undefined;
  while (read < end) {
    const mayBeTag = bytes[read] === LESS && mayStartTag(read);
    if (mayBeTag) tags ??= new Tags(read, end);
    const tagEnd = tags && mayBeTag ? tags.endOf(read) : 0;
    if (tags && tagEnd) {
      origins?.skip(written, read, tagEnd, tags.breaksLine ? 1 : 0);
      if (tags.breaksLine) bytes[written++] = NEWLINE;
      read = tagEnd;
    } else {
      const encoded = encodedAt(read);
      const codePoint = encoded ? encoded & CODE_POINT_MASK : codePointAt(read);
      const width = encoded ? encoded >> CODE_POINT_BITS : widthOf(bytes[read]);
      read += width;
      written = rewrite(codePoint, encoded ? width : unitsOf(codePoint), written, read, origins);
    }
    const next = nextSpecial(read);
    if (written < read) moveBack(read, next, written);
    written += next - read;
    read = next;
  }
  view.setInt32(written, 0);
  return written;
}

/**
 * Writes the plain form of a character that took `units` of the string at `position`, and returns where it ends. The
 * text goes on at `next`.
 */
function rewrite(codePoint: number, units: number, position: number, next: number, origins?: Origins): number {
  if (codePoint >= FIRST_ACCENT && codePoint <= LAST_ACCENT) {
    if (isLine(codePoint)) {
      origins?.join(position - 1, position, units);
      return position;
    }
    const letterAt = letterBefore(position);
    const joined = letterAt < 0 ? 0 : joinAccent(codePointAt(letterAt), codePoint);
    if (joined) {
      origins?.join(letterAt, position, units);
      return writeCodePoint(bytes, letterAt, joined);
    }
  }
  const insideWord = position > 0 && (BYTE_CLASSES[bytes[position - 1]] & BYTE_CLASSES[bytes[next]] & LETTER) !== 0;
  const plain = straighten(unstyled(codePoint, next), insideWord);
  if (units > unitsOf(plain)) origins?.note(position, units - unitsOf(plain));
  return writeCodePoint(bytes, position, plain);
}

function unitsOf(codePoint: number): number {
  return codePoint > 0xffff ? 2 : 1;
}

function nextSpecial(start: number): number {
  for (let position = start; ; position = (position + 4) | 0) {
    const four = view.getInt32(position, true);
    const first = SPECIAL[four & 0xff];
    const second = SPECIAL[(four >> 8) & 0xff] | first;
    const third = SPECIAL[(four >> 16) & 0xff] | second;
    if (SPECIAL[four >>> 24] | third) return position + 3 - first - second - third;
  }
}

/** For these few bytes, calling `copyWithin` costs more than the loops. */
function moveBack(start: number, end: number, target: number): void {
  const distance = start - target;
  let position = start;
  for (; position + 4 <= end; position += 4) view.setInt32(position - distance, view.getInt32(position, true), true);
  for (; position < end; position++) bytes[position - distance] = bytes[position];
}

/** Gives curly quotation marks, and accents typed for an apostrophe, their ASCII form. */
function straighten(codePoint: number, insideWord: boolean): number {
  if (codePoint === 0x2018 || codePoint === 0x2019 || codePoint === 0x02bc) return APOSTROPHE;
  if (codePoint === 0x201c || codePoint === 0x201d) return QUOTE;
  return insideWord && (codePoint === BACKTICK || codePoint === ACUTE_ACCENT) ? APOSTROPHE : codePoint;
}

/** Where the character that ends at `position` starts, if it is a letter; or else -1. */
function letterBefore(position: number): number {
  let start = position - 1;
  while (start > 0 && (bytes[start] & 0xc0) === 0x80) start--;
  return start >= 0 && classAt(start) === LETTER ? start : -1;
}

/** The one character that Unicode has for both, as in NFC, or 0. */
function joinAccent(letter: number, accent: number): number {
  const joined = String.fromCodePoint(letter, accent).normalize();
  return joined.length === 1 ? joined.charCodeAt(0) : 0;
}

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
function encodedAt(start: number): number {
  return bytes[start] === AMPERSAND ? entityAt(start) : escapeAt(bytes, start);
}
