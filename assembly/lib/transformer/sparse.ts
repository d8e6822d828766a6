/*
 * Maps rectified feed-forward units back to `WIDTH`. Nine units in ten are zero, so each piece lists those that fire,
 * and only their weights are read. A unit's weights for 32 outputs are one cache line:
 *
 *   weights  [ group of 32 outputs ][ unit ][ output ]
 */
import { at, get, set } from '../memory';
import { rectified, setVector, vectorAt } from '../network';
import { finish, plusDot } from './dense';
import { inSteps, stepOf } from './rows';
import { MOST_PIECES, UNITS, WIDTH } from './shape';

const GROUP = 32;
const LINE_BYTES = 2 * GROUP;

/** The lists lie one after another, each of even length: where a unit's line lies in its group, and its value. */
const lines = memory.data(2 * (MOST_PIECES * UNITS + 1), 16);
const values = memory.data(2 * (MOST_PIECES * UNITS + 1), 16);
const listStarts = memory.data(4 * (MOST_PIECES + 1), 16);
const steps = memory.data(4 * MOST_PIECES, 16);
const quantised = memory.data(2 * UNITS, 16);

/** A bit for each of the 16 units from `unit` on that fires. */
function firingOf(row: usize, unit: i32, factor: v128): u64 {
  const low = inSteps(row, unit, factor);
  const high = inSteps(row, unit + 8, factor);
  v128.store(at<i16>(quantised, unit), low);
  v128.store(at<i16>(quantised, unit + 8), high);
  return i8x16.bitmask(i8x16.gt_s(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0))) as u64;
}

function listFiring(row: usize, piece: i32): void {
  for (let unit = 0; unit < UNITS; unit += 4) setVector(row, unit, rectified(vectorAt(row, unit)));
  const step = stepOf(row, UNITS);
  set<f32>(steps, piece, step);
  const factor = f32x4.splat(1 / step);
  let place = get<i32>(listStarts, piece);
  for (let first = 0; first < UNITS; first += 64) {
    let firing: u64 = 0;
    for (let bit = 0; bit < 64; bit += 16) firing |= firingOf(row, first + bit, factor) << bit;
    for (; firing !== 0; firing &= firing - 1, place++) {
      const unit = first + (ctz(firing) as i32);
      set<u16>(lines, place, (unit * LINE_BYTES) as u16);
      set<i16>(values, place, get<i16>(quantised, unit));
    }
  }
  set<i16>(values, place, 0);
  set<i32>(listStarts, piece + 1, (place + 1) & ~1);
}

function lowPairs(first: v128, second: v128): v128 {
  return v128.shuffle<i16>(first, second, 0, 8, 1, 9, 2, 10, 3, 11);
}

function highPairs(first: v128, second: v128): v128 {
  return v128.shuffle<i16>(first, second, 4, 12, 5, 13, 6, 14, 7, 15);
}

/** Sums the 16 outputs from `output` on, two units at a time. */
function sumSixteen(row: usize, piece: i32, output: i32, weights: usize, floats: usize): void {
  const group = at<i16>(weights, (output & -GROUP) * UNITS + (output & (GROUP - 1)));
  const end = get<i32>(listStarts, piece + 1);
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let place = get<i32>(listStarts, piece); place < end; place += 2) {
    const pair = v128.load32_splat(at<i16>(values, place));
    const firstLine = group + load<u16>(at<u16>(lines, place), 0);
    const secondLine = group + load<u16>(at<u16>(lines, place), 2);
    let first = v128.load(firstLine, 0);
    let second = v128.load(secondLine, 0);
    sum0 = plusDot(sum0, pair, lowPairs(first, second));
    sum1 = plusDot(sum1, pair, highPairs(first, second));
    first = v128.load(firstLine, 16);
    second = v128.load(secondLine, 16);
    sum2 = plusDot(sum2, pair, lowPairs(first, second));
    sum3 = plusDot(sum3, pair, highPairs(first, second));
  }
  finish(row, output, sum0, sum1, get<f32>(steps, piece), floats, WIDTH);
  finish(row, output + 8, sum2, sum3, get<f32>(steps, piece), floats, WIDTH);
}

/** The processor fetches lines ahead when they are read in order, but waits for each when they are not. */
function touchGroup(group: usize): void {
  let bytes: u32 = 0;
  for (let offset = 0; offset < UNITS * LINE_BYTES; offset += LINE_BYTES) bytes ^= load<u32>(group + offset);
  store<u32>(quantised, bytes);
}

/** Rectifies `count` rows of `UNITS` in place, and maps them to rows of `WIDTH`. */
export function mapSparse(results: usize, rows: usize, count: i32, weights: usize, floats: usize): void {
  for (let piece = 0; piece < count; piece++) listFiring(at<f32>(rows, piece * UNITS), piece);
  for (let output = 0; output < WIDTH; output += 16) {
    if (output % GROUP === 0) touchGroup(at<i16>(weights, output * UNITS));
    for (let piece = 0; piece < count; piece++)
      sumSixteen(at<f32>(results, piece * WIDTH), piece, output, weights, floats);
  }
}
