/** Takes hashtags and other compounds apart. */
import { BYTE_CLASSES, DIGIT, isUpperByte, LETTER } from '../../text/characters.js';
import type { Scanner } from '../../text/scanner.js';
import type { WordTable } from '../../text/word-table.js';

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

/** Splits runs of letters such as `worstserviceever` into known words, the longest first, stepping back at a dead end. */
export class RunSplitter {
  /** The ids of the words that `split` last found. */
  readonly pieces = new Int32Array(LONGEST_COMPOUND);
  /** One bit for each distance from the end at which no split exists. */
  private deadEnds = 0;

  constructor(private readonly table: WordTable) {}

  /** The number of words, or 0 if the run is not made of words. */
  split(tokens: Scanner, start: number, end: number): number {
    if (end - start > LONGEST_COMPOUND) return 0;
    this.deadEnds = 0;
    const count = this.splitRest(tokens.view, start, end, 0);
    // Nearly any run can be made of one- and two-letter words.
    return 5 * count <= 2 * (end - start) ? count : 0;
  }

  private splitRest(view: DataView, start: number, end: number, count: number): number {
    if (start === end) return count;
    if (this.deadEnds & (1 << (end - start))) return 0;
    for (let length = Math.min(end - start, LONGEST_PIECE); length > 0; length--) {
      const id = this.table.find(view, start, start + length);
      if (id < 0 || id >= ID_LIMITS[length]) continue;
      this.pieces[count] = id;
      const total = this.splitRest(view, start + length, end, count + 1);
      if (total) return total;
    }
    this.deadEnds |= 1 << (end - start);
    return 0;
  }
}
