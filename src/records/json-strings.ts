/** JSON's escapes, read and written in UTF-8. */
import { BACKSLASH, BLANK, CARRIAGE_RETURN, LOWER_U, NEWLINE, QUOTE } from './ascii.js';
import { ByteBuffer } from './byte-buffer.js';
import { find, findMark } from './search.js';

const UNICODE_ESCAPE_LENGTH = 6;
const REPLACEMENT_CHARACTER = 0xfffd;
const SURROGATE_MASK = 0xfc00;
const HIGH_SURROGATE = 0xd800;
const LOW_SURROGATE = 0xdc00;
const BYTE_VALUES = 256;

/** What each letter after a backslash stands for; 0 if it may not follow one. */
const MEANINGS = new Uint8Array(BYTE_VALUES);
for (const letter of '"\\/bfnrt') MEANINGS[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

const HEX_VALUES = new Int8Array(BYTE_VALUES).fill(-1);
for (const digit of '0123456789abcdefABCDEF') HEX_VALUES[digit.charCodeAt(0)] = Number.parseInt(digit, 16);

/** The escape of each byte that has needed one. */
const escapes: ByteBuffer[] = new Array(BACKSLASH + 1);

/** The code unit of the `\uXXXX` at `at`; negative if there is none. */
function unitAt(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== BACKSLASH || bytes[at + 1] !== LOWER_U) return -1;
  let unit = 0;
  for (let digit = 2; digit < UNICODE_ESCAPE_LENGTH; digit++) unit = (unit << 4) | HEX_VALUES[bytes[at + digit]];
  return unit;
}

/** The length of the escape at `at`, or 0 if there is no valid one. */
export function escapeLength(bytes: Uint8Array, at: number): number {
  if (bytes[at] === BACKSLASH && MEANINGS[bytes[at + 1]] !== 0) return 2;
  return unitAt(bytes, at) < 0 ? 0 : UNICODE_ESCAPE_LENGTH;
}

/** Appends to `source` what the inside of one of its valid strings stands for. */
export function unescapeJson(source: ByteBuffer, start: number, end: number): void {
  for (let at = start; at < end; ) {
    const backslash = find(source, BACKSLASH, at, end);
    source.copy(source, at, backslash);
    at = backslash < end ? unescapeOne(source, backslash) : end;
  }
}

/** Returns where the escape ends. Half of a surrogate pair becomes U+FFFD, as it does in `TextEncoder`. */
function unescapeOne(source: ByteBuffer, at: number): number {
  const unit = unitAt(source.bytes, at);
  if (unit < 0) {
    source.push(MEANINGS[source.bytes[at + 1]]);
    return at + 2;
  }
  const end = at + UNICODE_ESCAPE_LENGTH;
  const half = unit & SURROGATE_MASK;
  const low = half === HIGH_SURROGATE ? unitAt(source.bytes, end) : -1;
  if (low >= 0 && (low & SURROGATE_MASK) === LOW_SURROGATE) {
    pushCodePoint(source, 0x10000 + ((unit - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE));
    return end + UNICODE_ESCAPE_LENGTH;
  }
  pushCodePoint(source, half === HIGH_SURROGATE || half === LOW_SURROGATE ? REPLACEMENT_CHARACTER : unit);
  return end;
}

function pushCodePoint(out: ByteBuffer, code: number): void {
  const following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const lead = following === 0 ? 0 : (0xf80 >> following) & 0xf0;
  out.push(lead | (code >> (6 * following)));
  for (let left = following - 1; left >= 0; left--) out.push(0x80 | ((code >> (6 * left)) & 0x3f));
}

/** Writes a part of `source` as `JSON.stringify` would. */
export function writeJsonString(out: ByteBuffer, source: ByteBuffer, start: number, end: number): void {
  out.push(QUOTE);
  for (let at = start; at < end; ) {
    const mark = findMark(source, BACKSLASH, at, end);
    out.copy(source, at, mark);
    if (mark < end) writeEscape(out, source.bytes[mark]);
    at = mark + 1;
  }
  out.push(QUOTE);
}

function writeEscape(out: ByteBuffer, byte: number): void {
  escapes[byte] ??= ByteBuffer.of(JSON.stringify(String.fromCharCode(byte)).slice(1, -1));
  out.add(escapes[byte]);
}

/** Copies valid JSON without its line breaks, which are never inside a string, and the indentation after them. */
export function copyOnOneLine(out: ByteBuffer, source: ByteBuffer, start: number, end: number): void {
  const { bytes } = source;
  let from = start;
  for (let at = findMark(source, QUOTE, start, end); at < end; at = findMark(source, QUOTE, at + 1, end)) {
    if (bytes[at] !== NEWLINE && bytes[at] !== CARRIAGE_RETURN) continue;
    out.copy(source, from, at);
    while (bytes[at + 1] <= BLANK) at++;
    from = at + 1;
  }
  out.copy(source, from, end);
}
