// Guesses an unknown word's polarity from its runs of four letters: "terible" shares most of "terrible"'s.

import { byteAt, isLetter } from '../letters';
import { get } from '../memory';
import { GUESS_ROWS, NO_GUESS_ROW } from './rows';

const GRAM_BITS = 15;
export const GRAM_COUNT = 1 << GRAM_BITS;
/** A word's grams sum to its polarity, from -1 to 1, in this many steps. */
export const GRAM_STEPS = 256;
const LONGEST_WORD = 32;
/** Stands before and after the word. */
export const EDGE = 0x20;

/** A reading is the sum of the grams' weights above these flags. */
export const HAS_NON_LETTER = 1;
/** A letter comes three times in a row, or twice at the end. */
export const IS_ELONGATED = 2;
export const FLAGS = HAS_NON_LETTER | IS_ELONGATED;
const FLAG_BITS = 2;

/** The last four bytes, in lower case, once `byte` has come. */
export function slide(window: i32, byte: i32): i32 {
  return (window << 8) | byte | 0x20;
}

/** Model files depend on this hash. */
export function gramOf(window: i32): i32 {
  return ((window ^ (window >> 13)) * 0x9e3779b1) >>> (32 - GRAM_BITS);
}

/** Learns all that is needed of an unknown word in one pass. */
export function readSpelling(gramWeights: usize, start: usize, end: usize): i32 {
  const last = min(end, start + LONGEST_WORD);
  let window = EDGE;
  let flags = 0;
  let tripled = 0;
  let sum = 0;
  for (let position = start; position < last; position++) {
    window = slide(window, byteAt(position));
    flags |= select(0, HAS_NON_LETTER, isLetter(byteAt(position)));
    tripled |= ((window ^ (window >> 8)) & 0xffff) - 1;
    sum += get<i8>(gramWeights, gramOf(window));
  }
  sum += get<i8>(gramWeights, gramOf(slide(window, EDGE)));
  const isElongated = tripled < 0 || ((window ^ (window >> 8)) & 0xff) === 0;
  return (sum << FLAG_BITS) | (isElongated ? IS_ELONGATED : 0) | flags;
}

export function guessRow(reading: i32): i32 {
  const reach = GUESS_ROWS >> 1;
  // Truncating gives the middle row a double share: a weak guess is mostly noise.
  const steps = ((reading >> FLAG_BITS) * 2 * reach) / GRAM_STEPS;
  return NO_GUESS_ROW + max(-reach, min(steps, reach));
}
