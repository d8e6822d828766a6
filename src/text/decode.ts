/** Undoes what texts suffer on their way: HTML entities, literal `\u2019` escapes, curly quotes, split accents. */
import { characterEntitiesHtml4 } from 'character-entities-html4';
import { AMPERSAND, APOSTROPHE, BACKSLASH, BACKTICK, QUOTE } from './ascii.js';
import { BYTE_CLASSES, byteSet, classAt, codePointAt, LETTER, widthOf } from './characters.js';

const REPLACEMENT_CHARACTER = 0xfffd;
const ACUTE_ACCENT = 0xb4;
const FIRST_ACCENT = 0x300;
const LAST_ACCENT = 0x36f;
const ENTITY = /&(?:#x([\da-f]{1,6})|#(\d{1,7})|([a-z][a-z\d]{1,7}));/iy;
const ESCAPE = /\\u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})|\\u([\da-f]{4})/iy;
const NAMED = new Map([...Object.entries(characterEntitiesHtml4), ['apos', "'"]]);

/**
 * The first bytes of all that may be rewritten: entities, escapes, and the characters of `straighten` and `writeAccent`.
 * Any other byte is copied, whatever character it is part of.
 */
const SPECIAL = byteSet('&\\`\xc2\xca\xcc\xcd\xe2');
/** How many UTF-16 code units each byte adds: a character counts at its first byte. */
const UNITS = new Uint8Array(256).fill(1).fill(0, 0x80, 0xc0).fill(2, 0xf0);

/** Whether `text`, which takes `byteLength` bytes, is anything but ASCII that stands for itself. */
export function needsDecoding(text: string, byteLength: number): boolean {
  return byteLength !== text.length || text.includes('&') || text.includes('\\') || text.includes('`');
}

/**
 * Decodes the UTF-8 of `text` in place, which only ever shortens it, and returns the new length. Sets `origins[i]`,
 * wherever a character starts or the text ends, to the index in `text` that byte `i` came from.
 */
export function decode(text: string, bytes: Uint8Array, length: number, origins: Int32Array): number {
  let read = 0;
  let written = 0;
  let index = 0;
  while (read < length) {
    const byte = bytes[read];
    origins[written] = index;
    if (!SPECIAL[byte]) {
      bytes[written++] = byte;
      read++;
      index += UNITS[byte];
      continue;
    }
    let codePoint = encodedAt(text, index, byte);
    if (codePoint >= 0) {
      read += encodedEnd - index;
      index = encodedEnd;
    } else {
      codePoint = codePointAt(bytes, read);
      read += widthOf(byte);
      index += codePoint > 0xffff ? 2 : 1;
    }
    if (codePoint >= FIRST_ACCENT && codePoint <= LAST_ACCENT && written > 0) {
      written = writeAccent(bytes, written, codePoint);
      continue;
    }
    const insideWord = written > 0 && (BYTE_CLASSES[bytes[written - 1]] & BYTE_CLASSES[bytes[read]] & LETTER) !== 0;
    written = writeCodePoint(bytes, written, straighten(codePoint, insideWord));
  }
  origins[written] = index;
  return written;
}

/** Where the entity or escape that `encodedAt` last found ends. */
let encodedEnd = 0;

/** The code point that an entity or an escape at `index` stands for, or -1 if none starts there. */
function encodedAt(text: string, index: number, byte: number): number {
  if (byte === AMPERSAND) return entityAt(text, index);
  return byte === BACKSLASH ? escapeAt(text, index) : -1;
}

function entityAt(text: string, index: number): number {
  if (text.startsWith('&amp;', index)) {
    encodedEnd = index + '&amp;'.length; // Most entities in tweets are this one.
    return AMPERSAND;
  }
  ENTITY.lastIndex = index;
  const match = ENTITY.exec(text);
  if (!match) return -1;
  encodedEnd = ENTITY.lastIndex;
  const [, hexadecimal, decimal, name] = match;
  if (name) return (NAMED.get(name) ?? NAMED.get(name.toLowerCase()))?.charCodeAt(0) ?? -1;
  return validCodePoint(hexadecimal ? Number.parseInt(hexadecimal, 16) : Number(decimal));
}

function escapeAt(text: string, index: number): number {
  ESCAPE.lastIndex = index;
  const match = ESCAPE.exec(text);
  if (!match) return -1;
  encodedEnd = ESCAPE.lastIndex;
  const [, high, low, single] = match;
  if (single) return validCodePoint(Number.parseInt(single, 16));
  return 0x10000 + ((Number.parseInt(high, 16) & 0x3ff) << 10) + (Number.parseInt(low, 16) & 0x3ff);
}

function validCodePoint(value: number): number {
  return value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff) ? REPLACEMENT_CHARACTER : value;
}

/** Gives curly quotation marks, and accents typed for an apostrophe, their ASCII form. */
function straighten(codePoint: number, insideWord: boolean): number {
  if (codePoint === 0x2018 || codePoint === 0x2019 || codePoint === 0x02bc) return APOSTROPHE;
  if (codePoint === 0x201c || codePoint === 0x201d) return QUOTE;
  return insideWord && (codePoint === BACKTICK || codePoint === ACUTE_ACCENT) ? APOSTROPHE : codePoint;
}

/** Joins a combining accent to the letter before it where Unicode has one character for both, as in NFC. */
function writeAccent(bytes: Uint8Array, position: number, accent: number): number {
  let letterAt = position - 1;
  while ((bytes[letterAt] & 0xc0) === 0x80) letterAt--;
  const isLetter = classAt(bytes, letterAt) === LETTER;
  const joined = isLetter ? String.fromCodePoint(codePointAt(bytes, letterAt), accent).normalize() : '';
  return joined.length === 1
    ? writeCodePoint(bytes, letterAt, joined.charCodeAt(0))
    : writeCodePoint(bytes, position, accent);
}

function writeCodePoint(bytes: Uint8Array, position: number, codePoint: number): number {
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
