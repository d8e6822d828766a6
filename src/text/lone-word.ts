/** Reads a word apart from any text around it, as the tagger does. */

import { LONGEST_WORD } from '#generated/wasm/memm';
import type { Spellings, Word } from '../core/memm.js';
import { byteSet } from './bytes.js';
import { EMAIL, EMOJI, MENTION, NUMBER, PHONE, URL_KIND, WORD } from './kinds.js';
import { bytes, LONE_WORD_AT, LONE_WORD_BYTES, view } from './scan/buffers.js';
import { decode } from './scan/decode.js';
import { KIND_BITS, KIND_MASK, matchToken } from './scan/match.js';
import type { Tokens } from './tokens.js';

/** All tokens of these kinds are read as one word, since how they are spelt says nothing of their tag. */
export const STAND_INS: ReadonlyMap<number, string> = new Map([
  [MENTION, '@user'],
  [URL_KIND, 'http://t.co'],
  [EMAIL, 'http://t.co'],
  [EMOJI, ':)'],
]);

/** Added to the kind of a word's first token if more follow it, as in `!!!` or `and/or`. */
const COMPOUND = 1 << KIND_BITS;
export const KIND_COUNT = 2 * COMPOUND;

/** Enough of a string to fill `LONGEST_WORD` bytes even if it is all entities. */
const LONGEST_STRING = 12 * LONGEST_WORD;

const MAY_BE_ENCODED = byteSet('<&\\`');

const encoder = new TextEncoder();
const loneBytes = bytes.subarray(LONE_WORD_AT, LONE_WORD_AT + LONE_WORD_BYTES);
/** What this module returns. It lasts until the next call. */
const lone: Word = { view, start: LONE_WORD_AT, length: 0, kind: WORD };

/** Writes as much of a word as the tagger reads, decoded, to `target` from `start`, and returns where it ends. */
export function writeWord(word: string, target: Uint8Array, start: number): number {
  const length = Math.min(word.length, LONGEST_WORD);
  let special = 0;
  for (let index = 0; index < length; index++) {
    const unit = word.charCodeAt(index);
    special |= (unit >> 7) | MAY_BE_ENCODED[unit & 0x7f];
    target[(start + index) | 0] = unit;
  }
  return (start + (special === 0 ? length : writeEncoded(word, target, start))) | 0;
}

function writeEncoded(word: string, target: Uint8Array, start: number): number {
  const end = LONE_WORD_AT + encoder.encodeInto(word.slice(0, LONGEST_STRING), loneBytes).written;
  view.setInt32(end, 0);
  const length = Math.min(decode(LONE_WORD_AT, end) - LONE_WORD_AT, LONGEST_WORD);
  for (let offset = 0; offset < length; offset++) target[start + offset] = bytes[LONE_WORD_AT + offset];
  return length;
}

/**
 * Copies as much of the word from `start` up to `end` as the tagger reads to `target` at `place`, and returns its length.
 * Eight bytes are copied at a time, so that few words need a second turn.
 */
export function copyWord(source: DataView, start: number, end: number, target: DataView, place: number): number {
  const length = Math.min(end - start, LONGEST_WORD);
  for (let offset = 0; offset < length; offset += 8) {
    target.setInt32((place + offset) | 0, source.getInt32((start + offset) | 0, true), true);
    target.setInt32((place + offset + 4) | 0, source.getInt32((start + offset + 4) | 0, true), true);
  }
  return length;
}

/** The kernel keeps the word; the scanner needs a copy to tell its kind. */
export function wordIn({ view: source, offsets }: Spellings, index: number): Word {
  return withKind(copyWord(source, offsets[index], offsets[index + 1], view, LONE_WORD_AT));
}

export function wordAt(tokens: Tokens, index: number): Word {
  return withKind(copyWord(view, tokens.start(index), tokens.end(index), view, LONE_WORD_AT));
}

export function wordOf(spelling: string): Word {
  return withKind(writeWord(spelling, loneBytes, 0));
}

/** The word's stand-in if it has one, or else the word. */
export function settled(word: Word): Word {
  const standIn = STAND_INS.get(word.kind);
  return standIn === undefined ? word : wordOf(standIn);
}

function withKind(length: number): Word {
  view.setInt32(LONE_WORD_AT + length, 0);
  lone.length = length;
  lone.kind = length === 0 ? WORD | COMPOUND : kindUpTo(LONE_WORD_AT + length);
  return lone;
}

/** What the scanner takes the word for. Other tokenizers make words that ours would split; those get kinds apart. */
function kindUpTo(end: number): number {
  const match = matchToken(LONE_WORD_AT);
  const kind = match & KIND_MASK;
  if (match >> KIND_BITS < end && kind !== EMOJI && kind !== URL_KIND) return kind | COMPOUND;
  return kind === PHONE ? NUMBER : kind;
}
