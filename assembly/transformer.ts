/*
 * The encoder of the accurate model: BERT (Devlin et al. 2019) with rectified feed-forward units. models/student/encoder.py
 * computes the same in floating point.
 *
 *   words    for each row, `WIDTH` numbers of four bits, each 7.5 over its value: dimensions 0-3 in the low halves of four
 *            bytes and 4-7 in their high halves, and so on
 *   weights  for each layer: attend, merge, expand (lib/transformer/dense.ts), contract (sparse.ts)
 *   kept     for each layer: the pairs that attend, merge and expand have weights for
 *   floats   the positions and their norm; for each layer the floats of attend and merge, a norm, those of expand and
 *            contract, a norm
 *   a head   for each of four logits, `WIDTH` weights; then four biases
 */
import { at, get, set } from './lib/memory';
import { plusProduct, setVector, softmax, vectorAt } from './lib/network';
import { attend } from './lib/transformer/attention';
import { mapDense } from './lib/transformer/dense';
import { addAndNormalise, sumOfLanes } from './lib/transformer/rows';
import { KEPT_PAIRS, MOST_PIECES, UNITS, WIDTH } from './lib/transformer/shape';
import { mapSparse } from './lib/transformer/sparse';

export { MOST_PIECES, UNITS, WIDTH };
export const LAYER_KEPT = ((4 * WIDTH + UNITS) / 8) * KEPT_PAIRS;
export const LAYER_WEIGHTS = 16 * LAYER_KEPT + UNITS * WIDTH;
export const LAYER_FLOATS = 2 * (7 * WIDTH + UNITS);
export const FIRST_FLOATS = (MOST_PIECES + 2) * WIDTH;
export const HEAD_FLOATS = 4 * (WIDTH + 1);

const LARGEST_LOGIT: f32 = 1000;

const states = memory.data(4 * MOST_PIECES * WIDTH, 64);
const changes = memory.data(4 * MOST_PIECES * WIDTH, 64);
const wide = memory.data(4 * MOST_PIECES * 3 * WIDTH, 64);
const logits = memory.data(16, 16);

let words: usize;
let wordSteps: usize;
let weights: usize;
let kept: usize;
let floats: usize;
let layerCount: i32;
/** Where the next step of `encode` finds its numbers. */
let nextWeights: usize;
let nextKept: usize;
let nextFloats: usize;

export function bind(
  wordsAt: usize,
  wordStepsAt: usize,
  weightsAt: usize,
  keptAt: usize,
  floatsAt: usize,
  layers: i32,
): void {
  words = wordsAt;
  wordSteps = wordStepsAt;
  weights = weightsAt;
  kept = keptAt;
  floats = floatsAt;
  layerCount = layers;
}

function embed(piece: i32, row: i32): void {
  const state = at<f32>(states, piece * WIDTH);
  const step = f32x4.splat(get<f32>(wordSteps, row));
  const least = f32x4.mul(step, f32x4.splat(-7.5));
  for (let index = 0; index < WIDTH; index += 8) {
    const bytes = i32x4.extend_low_i16x8_u(v128.load8x8_u(words + ((row * WIDTH + index) >> 1)));
    setVector(state, index, plusProduct(least, f32x4.convert_i32x4_s(v128.and(bytes, i32x4.splat(15))), step));
    setVector(state, index + 4, plusProduct(least, f32x4.convert_i32x4_s(i32x4.shr_u(bytes, 4)), step));
  }
  addAndNormalise(state, at<f32>(floats, piece * WIDTH), at<f32>(floats, MOST_PIECES * WIDTH));
}

function map(results: usize, rows: usize, count: i32, width: i32): void {
  mapDense(results, rows, count, nextWeights, nextKept, nextFloats, width);
  nextWeights = at<i16>(nextWeights, width * 2 * KEPT_PAIRS);
  nextKept += (width >> 3) * KEPT_PAIRS;
  nextFloats = at<f32>(nextFloats, 2 * width);
}

function contract(count: i32): void {
  mapSparse(changes, wide, count, nextWeights, nextFloats);
  nextWeights = at<i16>(nextWeights, UNITS * WIDTH);
  nextFloats = at<f32>(nextFloats, 2 * WIDTH);
}

function addChanges(count: i32): void {
  for (let start = 0; start < count * WIDTH; start += WIDTH) {
    addAndNormalise(at<f32>(states, start), at<f32>(changes, start), nextFloats);
  }
  nextFloats = at<f32>(nextFloats, 2 * WIDTH);
}

/** Reads `count` pieces, given by their rows. Their states last until the next call. */
export function encode(rows: usize, count: i32): void {
  for (let piece = 0; piece < count; piece++) embed(piece, get<i32>(rows, piece));
  nextWeights = weights;
  nextKept = kept;
  nextFloats = at<f32>(floats, FIRST_FLOATS);
  for (let layer = 0; layer < layerCount; layer++) {
    map(wide, states, count, 3 * WIDTH);
    attend(changes, wide, count);
    map(changes, changes, count, WIDTH);
    addChanges(count);
    map(wide, states, count, UNITS);
    contract(count);
    addChanges(count);
  }
}

/** Writes the mean state of the pieces from `first` up to `end`. */
export function pool(first: i32, end: i32, mean: usize): void {
  const share = f32x4.splat(1 / ((end - first) as f32));
  for (let index = 0; index < WIDTH; index += 4) {
    let sum = f32x4.splat(0);
    for (let piece = first; piece < end; piece++) sum = f32x4.add(sum, vectorAt(states, piece * WIDTH + index));
    setVector(mean, index, f32x4.mul(sum, share));
  }
}

/** Writes the softmax of a head's first three logits for a pooled state, and returns the fourth. */
export function judge(mean: usize, head: usize, probabilities: usize): f32 {
  for (let output = 0; output < 4; output++) {
    let sum = f32x4.splat(0);
    for (let index = 0; index < WIDTH; index += 4) {
      sum = plusProduct(sum, vectorAt(mean, index), vectorAt(head, output * WIDTH + index));
    }
    const logit = sumOfLanes(sum) + get<f32>(head, 4 * WIDTH + output);
    // An altered file's weights may overflow.
    set<f32>(logits, output, logit > -LARGEST_LOGIT ? min(logit, LARGEST_LOGIT) : -LARGEST_LOGIT);
  }
  softmax(v128.load(logits), probabilities);
  return get<f32>(logits, 3);
}
