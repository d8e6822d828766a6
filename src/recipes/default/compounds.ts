/** Takes hashtags and other compounds apart. */

import { NEWLINE } from '../../text/ascii.js';
import { BYTE_CLASSES, DIGIT, isUpperByte, LETTER } from '../../text/bytes.js';
import type { Tokens } from '../../text/tokens.js';
import type { WordTable } from '../../text/words/word-table.js';

const LONGEST_COMPOUND = 30;
const LONGEST_PIECE = 13;
/** By length: how frequent a word must be, as its id, to be looked for in a run of letters. Short ones are everywhere. */
const ID_LIMITS = Int32Array.from(
  { length: LONGEST_PIECE + 1 },
  (_, length) => [0, 20, 150, 2500, 8000][length] ?? 25_000,
);

/** Whether the byte is part of a letter or a digit. */
export function isInWord(byte: number): boolean {
  return byte >= 0x80 || (BYTE_CLASSES[byte] & (LETTER | DIGIT)) !== 0;
}

/** The end of the part that starts at `start`: `WorstEver`, `NBAFinals`, `top10` and `so_happy` each have two. */
export function partEnd(bytes: Uint8Array, start: number, end: number, byCase: boolean): number {
  let position = start + 1;
  while (position < end && isInWord(bytes[position]) && !(byCase && startsPart(bytes, position))) position++;
  return position;
}

function startsPart(bytes: Uint8Array, position: number): boolean {
  const before = bytes[position - 1];
  const byte = bytes[position];
  if ((BYTE_CLASSES[before] ^ BYTE_CLASSES[byte]) & DIGIT) return true;
  if (!isUpperByte(byte)) return false;
  return !isUpperByte(before) || (BYTE_CLASSES[bytes[position + 1]] === LETTER && !isUpperByte(bytes[position + 1]));
}

const FILTER_BITS = 19;

function extendHash(hash: number, byte: number): number {
  return Math.imul(hash + (byte | 0x20), 0x9e3779b1);
}

/** One bit for each word that a run may hold, by a hash that grows a letter at a time. It spares most look-ups. */
function pieceFilter(packedWords: Uint8Array): Int32Array {
  const filter = new Int32Array(2 ** FILTER_BITS / 32);
  let position = 0;
  for (let id = 0; id < ID_LIMITS[LONGEST_PIECE] && position < packedWords.length; id++) {
    const start = position;
    let hash = 0;
    while (position < packedWords.length && packedWords[position] !== NEWLINE)
      hash = extendHash(hash, packedWords[position++]);
    const length = position++ - start;
    const bit = hash >>> (32 - FILTER_BITS);
    if (length <= LONGEST_PIECE && id < ID_LIMITS[length]) filter[bit >> 5] |= 1 << bit;
  }
  return filter;
}

/** Splits runs of letters such as `worstserviceever` into known words, the longest first, stepping back at a dead end. */
export class RunSplitter {
  /** The ids of the words that `split` last found. */
  readonly pieces = new Int32Array(LONGEST_COMPOUND);
  /** One bit for each distance from the end at which no split exists. */
  private deadEnds = 0;
  private filter?: Int32Array;

  constructor(
    private readonly table: WordTable,
    private readonly packedWords: Uint8Array,
  ) {}

  /** The number of words, or 0 if the run is not made of words. */
  split(tokens: Tokens, start: number, end: number): number {
    if (end - start > LONGEST_COMPOUND) return 0;
    this.deadEnds = 0;
    const count = this.splitRest(tokens, start, end, 0);
    // Nearly any run can be made of one- and two-letter words.
    return 5 * count <= 2 * (end - start) ? count : 0;
  }

  private splitRest(tokens: Tokens, start: number, end: number, count: number): number {
    if (start === end) return count;
    if (this.deadEnds & (1 << (end - start))) return 0;
    for (let lengths = this.likelyLengths(tokens, start, end); lengths !== 0;) {
      const length = 31 - Math.clz32(lengths);
      lengths ^= 1 << length;
      const id = this.table.find(tokens.view, start, start + length);
      if (id < 0 || id >= ID_LIMITS[length]) continue;
      this.pieces[count] = id;
      const total = this.splitRest(tokens, start + length, end, count + 1);
      if (total) return total;
    }
    this.deadEnds |= 1 << (end - start);
    return 0;
  }

  /** One bit for each length at which a word may end. */
  private likelyLengths({ bytes }: Tokens, start: number, end: number): number {
    this.filter ??= pieceFilter(this.packedWords);
    const { filter } = this;
    let lengths = 0;
    let hash = 0;
    for (let length = 1; length <= Math.min(end - start, LONGEST_PIECE); length++) {
      hash = extendHash(hash, bytes[start + length - 1]);
      const bit = hash >>> (32 - FILTER_BITS);
      lengths |= ((filter[bit >> 5] >>> bit) & 1) << length;
    }
    return lengths;
  }
}
