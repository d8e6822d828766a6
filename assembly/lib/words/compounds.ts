// Takes hashtags and other compounds apart.

import { byteAt, isDigit, isLetter, isUpper } from '../letters';
import { set } from '../memory';
import { idOfPiece, LONGEST_PIECE } from './vocabulary';

const LONGEST_COMPOUND = 30;

/** The ids of the words that `splitRun` last found. */
export const pieces = memory.data(4 * LONGEST_COMPOUND);
/** One bit for each distance from the end at which no split exists. */
let deadEnds = 0;

/** Whether the byte is part of a letter or a digit. */
export function isInWord(byte: i32): bool {
  return byte >= 0x80 || isLetter(byte) || isDigit(byte);
}

/** The end of the part that starts at `start`: `WorstEver`, `NBAFinals`, `top10` and `so_happy` each have two. */
export function partEnd(start: usize, end: usize, byCase: bool): usize {
  let position = start + 1;
  while (position < end && isInWord(byteAt(position)) && !(byCase && startsPart(position))) position++;
  return position;
}

function startsPart(position: usize): bool {
  const before = byteAt(position - 1);
  const byte = byteAt(position);
  if (isDigit(before) !== isDigit(byte)) return true;
  const after = byteAt(position + 1);
  return isUpper(byte) && (!isUpper(before) || (isLetter(after) && !isUpper(after)));
}

/**
 * Splits a run of letters such as `worstserviceever` into known words, the longest first, stepping back at a dead end.
 * Returns their number, or 0 if the run is not made of words.
 */
export function splitRun(start: usize, end: usize): i32 {
  const length = (end - start) as i32;
  if (length > LONGEST_COMPOUND) return 0;
  deadEnds = 0;
  const count = splitRest(start, length, 0);
  // Nearly any run can be made of one- and two-letter words.
  return 5 * count <= 2 * length ? count : 0;
}

function splitRest(start: usize, rest: i32, count: i32): i32 {
  if (rest === 0) return count;
  if (deadEnds & (1 << rest)) return 0;
  for (let length = min(rest, LONGEST_PIECE); length > 0; length--) {
    const id = idOfPiece(start, length);
    if (id < 0) continue;
    set<i32>(pieces, count, id);
    const total = splitRest(start + length, rest - length, count + 1);
    if (total) return total;
  }
  deadEnds |= 1 << rest;
  return 0;
}
