/** JSON's escapes, read and written in UTF-8. */
import {
  CODE_POINT_BITS,
  CODE_POINT_MASK,
  ESCAPE_LENGTH,
  escapeAt,
  unitAt,
  writeCodePoint,
} from '../../text/code-points.js';
import { BACKSLASH, BLANK, CARRIAGE_RETURN, LOWER_U, NEWLINE, QUOTE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { find, findMark } from '../bytes/search.js';

const BYTE_VALUES = 256;
const LONGEST_CHARACTER = 4;

/** What each letter after a backslash stands for; 0 if it may not follow one. */
const MEANINGS = new Uint8Array(BYTE_VALUES);
for (const letter of '"\\/bfnrt') MEANINGS[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

/** The escape of each byte that has needed one. */
const escapes: ByteBuffer[] = new Array(BACKSLASH + 1);

/** The length of the escape at `at`, or 0 if there is no valid one. */
export function escapeLength(bytes: Uint8Array, at: number): number {
  if (bytes[at] === BACKSLASH && MEANINGS[bytes[at + 1]] !== 0) return 2;
  return bytes[at + 1] === LOWER_U && unitAt(bytes, at) >= 0 ? ESCAPE_LENGTH : 0;
}

/** Appends to `source` what the inside of one of its valid strings stands for. */
export function unescapeJson(source: ByteBuffer, start: number, end: number): void {
  for (let at = start; at < end; ) {
    const backslash = find(source, BACKSLASH, at, end);
    source.copy(source, at, backslash);
    at = backslash < end ? unescapeOne(source, backslash) : end;
  }
}

/** Returns where the escape ends. */
function unescapeOne(source: ByteBuffer, at: number): number {
  const reading = escapeAt(source.bytes, at);
  if (reading === 0) {
    source.push(MEANINGS[source.bytes[at + 1]]);
    return at + 2;
  }
  source.reserve(LONGEST_CHARACTER);
  source.length = writeCodePoint(source.bytes, source.length, reading & CODE_POINT_MASK);
  return at + (reading >> CODE_POINT_BITS);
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
