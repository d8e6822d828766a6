/** The short cut for tokens that need no weighing up: runs of ASCII letters, contractions, and lone punctuation marks. */
import { APOSTROPHE, AT, BLANK, HASH, LOWER_X } from './ascii.js';
import { BYTE_CLASSES, byteSet, LETTER, lowerByte, SPACE, STOP } from './characters.js';
import { HASHTAG, MENTION, PUNCTUATION, WORD } from './kinds.js';
import { GAP } from './match.js';

export const NOT_PLAIN = GAP + 1;

function plainKind(byte: number): number {
  if (BYTE_CLASSES[byte] === SPACE) return GAP;
  if (BYTE_CLASSES[byte] === STOP) return PUNCTUATION;
  if (byte === AT || byte === HASH) return byte === AT ? MENTION : HASHTAG;
  // What starts with x may be a face: xD.
  return BYTE_CLASSES[byte] === LETTER && lowerByte(byte) !== LOWER_X ? WORD : NOT_PLAIN;
}

/** By first byte: the kind that a token has if it is plain. */
export const PLAIN_KINDS = Uint8Array.from({ length: 256 }, (_, byte) => plainKind(byte));

/** These end a word whatever follows them. Other marks end it only before a space. */
const ENDS_WORD = byteSet(',!?"').fill(1, 0, BLANK + 1);

/** The top bit of each of four bytes that is no ASCII letter. */
function nonLetters(bytes: number): number {
  const lower = (bytes | 0x20202020) & 0x7f7f7f7f;
  return (~(lower + 0x1f1f1f1f) | (lower + 0x05050505) | bytes) & 0x80808080;
}

/** The end of a run of ASCII letters. It takes eight at a time, so that the run's length is no branch to guess. */
function lettersEnd(view: DataView, start: number): number {
  for (let position = start; ; position = (position + 8) | 0) {
    const first = Math.clz32(nonLetters(view.getInt32(position))) >> 3;
    const second = Math.clz32(nonLetters(view.getInt32((position + 4) | 0))) >> 3;
    const count = first + (second & (0 - (first >> 2)));
    if (count < 8) return (position + count) | 0;
  }
}

/** The end of the token of this kind at `start` if it is plain, or else 0. */
export function plainEnd(view: DataView, start: number, kind: number): number {
  const next = (start + 1) | 0;
  if (kind === PUNCTUATION) return view.getUint8(next) <= BLANK ? next : 0;
  let end = lettersEnd(view, next);
  if (kind !== WORD && end === next) return 0;
  if (kind === WORD && view.getUint8(end) === APOSTROPHE && BYTE_CLASSES[view.getUint8(end + 1)] === LETTER) {
    end = lettersEnd(view, end + 2);
  }
  const follower = view.getUint8(end);
  if (ENDS_WORD[follower]) return end;
  // A single letter and a mark may be more: `D:`, `w/`.
  return BYTE_CLASSES[follower] === STOP && end > next && view.getUint8(end + 1) <= BLANK ? end : 0;
}
