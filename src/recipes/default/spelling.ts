/** Guesses an unknown word's polarity from its runs of four letters: "terible" shares most of "terrible"'s. */
import { GUESS_ROWS, NO_GUESS_ROW } from './rows.js';

const GRAM_BITS = 15;
export const GRAM_COUNT = 2 ** GRAM_BITS;
/** A word's grams sum to its polarity, from -1 to 1, in this many steps. */
export const GRAM_STEPS = 256;
const LONGEST_WORD = 24;
const EDGE = 1;

/** The grams of the word last given to `findGrams`. */
export const grams = new Int32Array(LONGEST_WORD + 1);

/** Finds the grams of an ASCII word, its edges included, and returns their number. Model files depend on this hash. */
export function findGrams(bytes: Uint8Array, start: number, end: number): number {
  const length = Math.min(end - start, LONGEST_WORD);
  let window = (EDGE << 8) | bytes[start] | 0x20;
  for (let index = 1; index <= length; index++) {
    window = (window << 8) | (index < length ? bytes[start + index] | 0x20 : EDGE);
    grams[index - 1] = Math.imul(window ^ (window >>> 13), 0x9e3779b1) >>> (32 - GRAM_BITS);
  }
  return length;
}

export function guessRow(gramWeights: Int8Array, bytes: Uint8Array, start: number, end: number): number {
  const count = findGrams(bytes, start, end);
  let sum = 0;
  for (let index = 0; index < count; index++) sum += gramWeights[grams[index]];
  const reach = GUESS_ROWS >> 1;
  // Truncating gives the middle row a double share: a weak guess is mostly noise.
  return NO_GUESS_ROW + Math.max(-reach, Math.min(((sum * 2 * reach) / GRAM_STEPS) | 0, reach));
}
