/** Spells numbers straight into bytes, with no string in between. */
import { DOT, HYPHEN, ZERO } from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';

const SCALE = 10_000;
const FOUR_ZEROS = 0x30303030;
const LONGEST_NUMBER = '-0.0000'.length;
const MOST_DIGITS = 10;

/** Writes a number whose size is below 10, with four decimals. */
export function writeNumber(out: ByteBuffer, value: number, mark = DOT): void {
  const steps = (Math.abs(value) * SCALE + 0.5) | 0;
  out.reserve(LONGEST_NUMBER);
  out.bytes[out.length] = HYPHEN;
  // The sign is kept or overwritten with no branch, since it cannot be foreseen.
  const at = out.length + (Number(value < 0) & Number(steps > 0));
  const whole = (steps / SCALE) | 0;
  const high = ((steps / 100) | 0) - 100 * whole;
  out.bytes[at] = ZERO + whole;
  out.bytes[at + 1] = mark;
  out.view.setInt32(at + 2, FOUR_ZEROS | twoDigits(high) | (twoDigits(steps % 100) << 16), true);
  out.length = at + LONGEST_NUMBER - 1;
}

function twoDigits(number: number): number {
  const tens = (number / 10) | 0;
  return tens | ((number - 10 * tens) << 8);
}

export function writeWhole(out: ByteBuffer, number: number): void {
  out.reserve(MOST_DIGITS);
  const { bytes, length: start } = out;
  let end = start + 1;
  for (let bound = 10; bound <= number; bound *= 10) end++;
  for (let at = end - 1, rest = number; at >= start; at--, rest = (rest / 10) | 0) bytes[at] = ZERO + (rest % 10);
  out.length = end;
}
