/**
 * Splits the message into tokens. Most are short words or lone punctuation marks that need no weighing up, and take a
 * short cut; `matchToken` would give the same ones.
 */

import { BLANK, HASH, LOWER_X } from '../ascii.js';
import { BYTE_CLASSES, byteSet, LETTER, lowerByte, PICTOGRAPH, SPACE, STOP, widthOf } from '../bytes.js';
import { EMOJI, HASHTAG, MENTION, PUNCTUATION, WORD } from '../kinds.js';
import { HEAD_BYTES, IGNORE_CASE, storeKey, writeKey } from '../words/word-keys.js';
import { bytes, ends, keys, kinds, starts, view } from './buffers.js';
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
    let end = kind <= HASHTAG ? takeShortWord(count, position, kind) : 0;
    if (end === 0 && kind === PUNCTUATION && bytes[position + 1] <= BLANK) {
      end = position + 1;
      storeKey(keys, count << 2, bytes[position], 0, 0, 1);
    } else if (end === 0 && kind === EMOJI && bytes[position + 4] <= BLANK && classAt(position) === PICTOGRAPH) {
      end = position + 4;
      storeKey(keys, count << 2, view.getInt32(position, true), 0, 0, 4);
    } else if (end === 0) {
      const match = matchInText(position);
      end = match >> KIND_BITS;
      kind = match & KIND_MASK;
      writeTokenKey(count, position, end, kind);
    }
    starts[count] = position;
    ends[count] = end;
    kinds[count] = kind;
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

/** An address has the key of the empty word. */
function writeTokenKey(index: number, start: number, end: number, kind: number): void {
  writeKey(view, start, kind < MENTION ? end - start : 0, IGNORE_CASE, keys, index << 2);
}

/** A mask of the ASCII letters with which four bytes start, the first byte lowest. */
function leadingLetters(four: number): number {
  const lower = (four | IGNORE_CASE) & 0x7f7f7f7f;
  const others = (~(lower + 0x1f1f1f1f) | (lower + 0x05050505) | four) & 0x80808080;
  return (((others & (0 - others)) >>> 7) - 1) | 0;
}

/**
 * If a word or hashtag of ASCII letters fits in a key's head and plainly ends, writes its key and returns its end; or
 * else returns 0. The same twelve bytes give both, and the length is no branch to guess.
 */
function takeShortWord(index: number, start: number, kind: number): number {
  const first = view.getInt32(start, true);
  const second = view.getInt32((start + 4) | 0, true);
  const third = view.getInt32((start + 8) | 0, true);
  const firstMask = leadingLetters((first & ~0xff) | LOWER_X);
  const secondMask = leadingLetters(second) & (firstMask >> 31);
  const thirdMask = leadingLetters(third) & (secondMask >> 31);
  const length = HEAD_BYTES - ((Math.clz32(firstMask) + Math.clz32(secondMask) + Math.clz32(thirdMask)) >> 3);
  const end = (start + length) | 0;
  storeKey(
    keys,
    index << 2,
    (first | IGNORE_CASE) & firstMask,
    (second | IGNORE_CASE) & secondMask,
    (third | IGNORE_CASE) & thirdMask,
    length,
  );
  // A single letter and a mark may be more: `D:`, `w/`.
  if (ENDS_WORD[bytes[end]]) return kind === WORD || length > 1 ? end : 0;
  return BYTE_CLASSES[bytes[end]] === STOP && length > 1 && bytes[end + 1] <= BLANK ? end : 0;
}
