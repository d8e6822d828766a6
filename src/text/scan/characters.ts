/** Reads the characters of the message at hand. */
import RUNS from '#generated/character-classes';
import { countWhile } from '../../base/search.js';
import { BYTE_CLASSES, lowerByte, widthOf } from '../bytes.js';
import { bytes } from './buffers.js';

export const EMOJI_SELECTOR = 0xfe0f;
export const KEYCAP = 0x20e3;

/** Filled as characters are met. Pages that nothing touches cost no memory. */
const codePointClasses = new Uint8Array(0x110000);
/** The first code point of each of `RUNS`, once one is needed. */
const runStarts: number[] = [];

export function codePointAt(position: number): number {
  const byte = bytes[position];
  if (byte < 0x80) return byte;
  const two = (byte << 6) | (bytes[position + 1] & 0x3f);
  if (byte < 0xe0) return two & 0x7ff;
  const three = (two << 6) | (bytes[position + 2] & 0x3f);
  return byte < 0xf0 ? three & 0xffff : ((three << 6) | (bytes[position + 3] & 0x3f)) & 0x1fffff;
}

/** The class of the character at `position`, ASCII or not. */
export function classAt(position: number): number {
  return bytes[position] < 0x80 ? BYTE_CLASSES[bytes[position]] : classOfCodePoint(codePointAt(position));
}

export function classOfCodePoint(codePoint: number): number {
  return codePointClasses[codePoint] || classify(codePoint);
}

function classify(codePoint: number): number {
  if (runStarts.length === 0) for (const run of RUNS) runStarts.push((runStarts.at(-1) ?? 0) + (run >> 8));
  codePointClasses[codePoint] = RUNS[countWhile(RUNS.length, (run) => runStarts[run] <= codePoint) - 1] & 0xff;
  return codePointClasses[codePoint];
}

/** The end of the run of ASCII characters of the given classes that starts at `position`. */
export function skipAscii(position: number, classes: number): number {
  let end = position;
  while (BYTE_CLASSES[bytes[end]] & classes) end++;
  return end;
}

/** The end of the run of characters of the given classes that starts at `position`. */
export function skip(position: number, classes: number): number {
  let end = skipAscii(position, classes);
  while (bytes[end] >= 0x80 && classAt(end) & classes) end = skipAscii(end + widthOf(bytes[end]), classes);
  return end;
}

/** Whether the bytes at `position` spell `ascii`, which is in lower case, in any letter case. */
export function spells(position: number, ascii: string): boolean {
  for (let offset = 0; offset < ascii.length; offset++) {
    if (lowerByte(bytes[position + offset]) !== ascii.charCodeAt(offset)) return false;
  }
  return true;
}
