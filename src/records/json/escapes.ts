/** JSON's escapes, read in UTF-8. */
import {
  CODE_POINT_BITS,
  CODE_POINT_MASK,
  ESCAPE_LENGTH,
  escapeAt,
  unitAt,
  writeCodePoint,
} from '../../text/code-points.js';
import { BACKSLASH, LOWER_U } from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { find } from '../bytes/search.js';

/** What each letter after a backslash stands for; 0 if it may not follow one. */
const MEANINGS = new Uint8Array(256);
for (const letter of '"\\/bfnrt') MEANINGS[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

/** The length of the escape at `at`, or 0 if there is no valid one. */
export function escapeLength(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== BACKSLASH) return 0;
  if (MEANINGS[bytes[at + 1]] !== 0) return 2;
  return bytes[at + 1] === LOWER_U && unitAt(bytes, at) >= 0 ? ESCAPE_LENGTH : 0;
}

/** Appends to `source` what the inside of one of its valid strings stands for, which is never longer. */
export function unescapeJson(source: ByteBuffer, start: number, end: number): void {
  source.reserve(end - start);
  for (let at = start; ;) {
    const backslash = find(source, BACKSLASH, at, end);
    source.copy(source, at, backslash);
    if (backslash === end) return;
    const reading = escapeAt(source.bytes, backslash);
    if (reading === 0) source.push(MEANINGS[source.bytes[backslash + 1]]);
    else source.length = writeCodePoint(source.bytes, source.length, reading & CODE_POINT_MASK);
    at = backslash + (reading >> CODE_POINT_BITS || 2);
  }
}
