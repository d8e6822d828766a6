/**
 * Splits the message into tokens. Most are short words or lone punctuation marks that need no weighing up, and take a
 * short cut; `matchToken` would give the same ones.
 */

import { BLANK, HASH, LOWER_X } from '../ascii.js';
import { BYTE_CLASSES, byteSet, LETTER, lowerByte, PICTOGRAPH, SPACE, STOP, widthOf } from '../bytes.js';
import { EMOJI, HASHTAG, PUNCTUATION, WORD } from '../kinds.js';
import { bytes, found, view } from './buffers.js';
import { classAt } from './characters.js';
import { blankMarkdown, STARTS_MARKDOWN } from './markdown.js';
import { GAP, KIND_BITS, KIND_MASK, matchToken } from './match.js';

const NOT_PLAIN = GAP + 1;

function plainKind(byte: number): number {
  if (BYTE_CLASSES[byte] === SPACE) return GAP;
  if (BYTE_CLASSES[byte] === STOP) return PUNCTUATION;
  if (byte === HASH) return HASHTAG;
  if (widthOf(byte) === 4) return EMOJI;
  // What starts with x may be a face: xD.
  return BYTE_CLASSES[byte] === LETTER && lowerByte(byte) !== LOWER_X ? WORD : NOT_PLAIN;
}

/** By first byte: the kind that a token has if it is plain. */
const PLAIN_KINDS = Uint8Array.from({ length: 256 }, (_, byte) => plainKind(byte));

/** These end a word whatever follows them. Other marks end it only before a space. */
const ENDS_WORD = byteSet(',!?"').fill(1, 0, BLANK + 1);

/** Splits the first `length` of `bytes`, and returns the number of tokens. */
export function split(length: number): number {
  let count = 0;
  let position = 0;
  while (position < length) {
    let kind = PLAIN_KINDS[bytes[position]];
    if (kind === GAP) {
      position = (position + 1) | 0;
      continue;
    }
    let end = kind <= HASHTAG ? plainWordEnd(position, kind) : 0;
    if (end === 0 && kind === PUNCTUATION && bytes[position + 1] <= BLANK) {
      end = position + 1;
    } else if (end === 0 && kind === EMOJI && bytes[position + 4] <= BLANK && classAt(position) === PICTOGRAPH) {
      end = position + 4;
    } else if (end === 0) {
      const match = matchInText(position);
      end = match >> KIND_BITS;
      kind = match & KIND_MASK;
    }
    found[count << 1] = position;
    found[(count << 1) | 1] = (end << KIND_BITS) | kind;
    count = (count + ((kind - GAP) >>> 31)) | 0;
    // One blank after a token is stepped over with no branch.
    position = (end + ((bytes[end] - BLANK - 1) >>> 31)) | 0;
  }
  return count;
}

/** Markdown's marks are gaps. */
function matchInText(start: number): number {
  return STARTS_MARKDOWN[bytes[start]] && blankMarkdown(start) ? ((start + 1) << KIND_BITS) | GAP : matchToken(start);
}

/** How many ASCII letters stand at `position`, up to four. */
function lettersAt(position: number): number {
  const four = view.getInt32(position);
  const lower = (four | 0x20202020) & 0x7f7f7f7f;
  return Math.clz32((~(lower + 0x1f1f1f1f) | (lower + 0x05050505) | four) & 0x80808080) >> 3;
}

/**
 * The end of a word or hashtag of up to thirteen bytes, if it has only ASCII letters and plainly ends; or else 0. Its
 * length is no branch to guess.
 */
function plainWordEnd(start: number, kind: number): number {
  let letters = lettersAt((start + 1) | 0);
  letters = (letters + (lettersAt((start + 5) | 0) & (0 - (letters >> 2)))) | 0;
  letters = (letters + (lettersAt((start + 9) | 0) & (0 - (letters >> 3)))) | 0;
  const end = (start + 1 + letters) | 0;
  // A single letter and a mark may be more: `D:`, `w/`.
  if (ENDS_WORD[bytes[end]]) return kind === WORD || letters > 0 ? end : 0;
  return BYTE_CLASSES[bytes[end]] === STOP && letters > 0 && bytes[end + 1] <= BLANK ? end : 0;
}
