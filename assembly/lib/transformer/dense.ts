/*
 * A linear map of every piece's row, in 16-bit integers: four pieces by eight outputs at a time, which fills the
 * registers. Both sides are laid out in the order of reading, by pairs of inputs, as the dot product wants them:
 *
 *   inputs   [ group of 4 pieces ][ pair ][ piece ][ 2 ]
 *   weights  [ group of 8 outputs ][ kept pair ][ output ][ 2 ]
 *   kept     [ group of 8 outputs ][ kept pair ], a byte: which pair it is
 *
 * Each piece has a step of its own. A map's `floats` are each output's step, then each output's bias.
 */
import { at, get, set } from '../memory';
import { plusProduct, setVector, vectorAt } from '../network';
import { inSteps, stepOf } from './rows';
import { KEPT_PAIRS, MOST_PIECES, WIDTH } from './shape';

const inputs = memory.data(2 * MOST_PIECES * WIDTH, 64);
const steps = memory.data(4 * MOST_PIECES, 16);

function quantise(rows: usize, count: i32): void {
  for (let piece = 0; piece < count; piece++) {
    const row = at<f32>(rows, piece * WIDTH);
    const step = stepOf(row, WIDTH);
    set<f32>(steps, piece, step);
    const factor = f32x4.splat(1 / step);
    let target = at<i16>(inputs, (piece & ~3) * WIDTH + 2 * (piece & 3));
    for (let index = 0; index < WIDTH; index += 8, target += 64) {
      const pairs = inSteps(row, index, factor);
      v128.store32_lane(target, pairs, 0, 0);
      v128.store32_lane(target, pairs, 1, 16);
      v128.store32_lane(target, pairs, 2, 32);
      v128.store32_lane(target, pairs, 3, 48);
    }
  }
}

export function plusDot(sums: v128, left: v128, right: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(left, right));
}

/** Turns the sums for the eight outputs from `output` on into values. */
export function finish(row: usize, output: i32, low: v128, high: v128, step: f32, floats: usize, width: i32): void {
  const lowSteps = f32x4.mul(vectorAt(floats, output), f32x4.splat(step));
  const highSteps = f32x4.mul(vectorAt(floats, output + 4), f32x4.splat(step));
  setVector(row, output, plusProduct(vectorAt(floats, width + output), f32x4.convert_i32x4_s(low), lowSteps));
  setVector(row, output + 4, plusProduct(vectorAt(floats, width + output + 4), f32x4.convert_i32x4_s(high), highSteps));
}

function multiplyFour(
  results: usize,
  piece: i32,
  output: i32,
  weights: usize,
  kept: usize,
  floats: usize,
  width: i32,
): void {
  let low0 = i32x4.splat(0);
  let high0 = low0;
  let low1 = low0;
  let high1 = low0;
  let low2 = low0;
  let high2 = low0;
  let low3 = low0;
  let high3 = low0;
  const group = at<i16>(inputs, piece * WIDTH);
  let line = at<i16>(weights, output * 2 * KEPT_PAIRS);
  let place = kept + (output >> 3) * KEPT_PAIRS;
  const end = place + KEPT_PAIRS;
  do {
    const pairs = group + 16 * (load<u8>(place) as usize);
    const low = v128.load(line, 0);
    const high = v128.load(line, 16);
    let pair = v128.load32_splat(pairs, 0);
    low0 = plusDot(low0, pair, low);
    high0 = plusDot(high0, pair, high);
    pair = v128.load32_splat(pairs, 4);
    low1 = plusDot(low1, pair, low);
    high1 = plusDot(high1, pair, high);
    pair = v128.load32_splat(pairs, 8);
    low2 = plusDot(low2, pair, low);
    high2 = plusDot(high2, pair, high);
    pair = v128.load32_splat(pairs, 12);
    low3 = plusDot(low3, pair, low);
    high3 = plusDot(high3, pair, high);
    line += 32;
  } while (++place !== end);
  const row = at<f32>(results, piece * width);
  finish(row, output, low0, high0, get<f32>(steps, piece), floats, width);
  finish(at<f32>(row, width), output, low1, high1, get<f32>(steps, piece + 1), floats, width);
  finish(at<f32>(row, 2 * width), output, low2, high2, get<f32>(steps, piece + 2), floats, width);
  finish(at<f32>(row, 3 * width), output, low3, high3, get<f32>(steps, piece + 3), floats, width);
}

/** Maps `count` rows of `WIDTH` to rows of `width`. Up to three rows past `count` are overwritten. */
export function mapDense(
  results: usize,
  rows: usize,
  count: i32,
  weights: usize,
  kept: usize,
  floats: usize,
  width: i32,
): void {
  quantise(rows, count);
  for (let output = 0; output < width; output += 8) {
    for (let piece = 0; piece < count; piece += 4) multiplyFour(results, piece, output, weights, kept, floats, width);
  }
}
