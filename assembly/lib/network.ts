/*
 * The default model's network, as far as training and prediction share it.
 *
 * Each word's vector is folded through the filters into four parts, once for the word. For filter f at token t:
 *
 *   context[t] = keep[word t] * context[t - 1] + add[word t]
 *   feature[t] = max(0, context[t - 1] + self[word t] + ahead[word t + 1])
 *
 * With `keep` at 0 that is a convolution of width 3. With `keep` near 1 the context carries a negation onward, until
 * a word such as a full stop shuts it. The features' maxima and means feed one hidden layer and the three logits.
 */
import { at } from './memory';

export const DIMENSIONS = 32;
export const FILTERS = 32;
export const HIDDEN = 32;
/** The three classes, padded to a vector. */
export const OUTPUTS = 4;
export const POOLED = 2 * FILTERS;
/** A mean counts this many empty tokens more, so that one word does not weigh as a whole message of its kind. */
export const MEAN_DAMPING = 4;

/** A folded word: where each part starts. */
export const SELF = 0;
export const AHEAD = FILTERS;
export const ADD = 2 * FILTERS;
export const KEEP = 3 * FILTERS;
export const FOLDED = 4 * FILTERS;

/** The weights: where each matrix starts. A matrix has one row for each input. */
export const FILTER_WEIGHTS = 0;
export const FILTER_BIAS = FILTER_WEIGHTS + DIMENSIONS * FOLDED;
export const HIDDEN_WEIGHTS = FILTER_BIAS + FOLDED;
export const HIDDEN_BIAS = HIDDEN_WEIGHTS + POOLED * HIDDEN;
export const OUTPUT_WEIGHTS = HIDDEN_BIAS + HIDDEN;
export const OUTPUT_BIAS = OUTPUT_WEIGHTS + HIDDEN * OUTPUTS;
export const WEIGHT_COUNT = OUTPUT_BIAS + OUTPUTS;

/** For phrases, words and pairs of words also add to the logits directly, through a table that their hashes index. */
const NGRAM_BITS = 15;
export const NGRAM_VALUES = OUTPUTS << NGRAM_BITS;

/** Pass -1 as `previous` for the word alone. Model files depend on this hash. */
export function ngramSlot(previous: i32, word: i32): i32 {
  const mixed = (previous + 1) * 0x2545f491 + word;
  return (((mixed ^ (mixed >>> 15)) * 0x9e3779b1) as u32) >>> (32 - NGRAM_BITS);
}

export function vectorAt(array: usize, index: i32): v128 {
  return v128.load(at<f32>(array, index));
}

export function setVector(array: usize, index: i32, vector: v128): void {
  v128.store(at<f32>(array, index), vector);
}

export function plusProduct(sum: v128, left: v128, right: v128): v128 {
  return f32x4.add(sum, f32x4.mul(left, right));
}

export function rectified(vector: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), vector);
}

/** `target = base + factors × matrix`, for `count` factors `stride` apart and a width that is a multiple of 32. */
export function addProduct(
  target: usize,
  base: usize,
  factors: usize,
  stride: i32,
  count: i32,
  matrix: usize,
  width: i32,
): void {
  for (let column = 0; column < width; column += 32) {
    const from = at<f32>(base, column);
    let sum0 = v128.load(from, 0);
    let sum1 = v128.load(from, 16);
    let sum2 = v128.load(from, 32);
    let sum3 = v128.load(from, 48);
    let sum4 = v128.load(from, 64);
    let sum5 = v128.load(from, 80);
    let sum6 = v128.load(from, 96);
    let sum7 = v128.load(from, 112);
    for (let index = 0; index < count; index++) {
      const factor = v128.load32_splat(at<f32>(factors, index * stride));
      const row = at<f32>(matrix, index * width + column);
      sum0 = plusProduct(sum0, factor, v128.load(row, 0));
      sum1 = plusProduct(sum1, factor, v128.load(row, 16));
      sum2 = plusProduct(sum2, factor, v128.load(row, 32));
      sum3 = plusProduct(sum3, factor, v128.load(row, 48));
      sum4 = plusProduct(sum4, factor, v128.load(row, 64));
      sum5 = plusProduct(sum5, factor, v128.load(row, 80));
      sum6 = plusProduct(sum6, factor, v128.load(row, 96));
      sum7 = plusProduct(sum7, factor, v128.load(row, 112));
    }
    const to = at<f32>(target, column);
    v128.store(to, sum0, 0);
    v128.store(to, sum1, 16);
    v128.store(to, sum2, 32);
    v128.store(to, sum3, 48);
    v128.store(to, sum4, 64);
    v128.store(to, sum5, 80);
    v128.store(to, sum6, 96);
    v128.store(to, sum7, 112);
  }
}

/**
 * Folds a word's vector into `FOLDED` numbers. `keep` is squashed into (0, 1) by (1 + x / sqrt(1 + x²)) / 2, and `add`
 * is scaled by what `keep` leaves, so the context stays bounded however long the text.
 */
export function fold(folded: usize, vector: usize, weights: usize): void {
  addProduct(folded, at<f32>(weights, FILTER_BIAS), vector, 1, DIMENSIONS, at<f32>(weights, FILTER_WEIGHTS), FOLDED);
  const half = f32x4.splat(0.5);
  for (let filter = 0; filter < FILTERS; filter += 4) {
    const gate = vectorAt(folded, KEEP + filter);
    const swing = f32x4.div(f32x4.mul(half, gate), f32x4.sqrt(plusProduct(f32x4.splat(1), gate, gate)));
    setVector(folded, KEEP + filter, f32x4.add(half, swing));
    setVector(folded, ADD + filter, f32x4.mul(vectorAt(folded, ADD + filter), f32x4.sub(half, swing)));
  }
}

/** The logits for the hidden layer's sums, which it rectifies in place. */
export function output(hidden: usize, weights: usize): v128 {
  let logits = vectorAt(weights, OUTPUT_BIAS);
  for (let unit = 0; unit < HIDDEN; unit += 4) {
    const units = rectified(vectorAt(hidden, unit));
    const rows = at<f32>(weights, OUTPUT_WEIGHTS + unit * OUTPUTS);
    setVector(hidden, unit, units);
    let sum = f32x4.mul(v128.shuffle<f32>(units, units, 0, 0, 0, 0), v128.load(rows, 0));
    sum = plusProduct(sum, v128.shuffle<f32>(units, units, 1, 1, 1, 1), v128.load(rows, 16));
    sum = plusProduct(sum, v128.shuffle<f32>(units, units, 2, 2, 2, 2), v128.load(rows, 32));
    sum = plusProduct(sum, v128.shuffle<f32>(units, units, 3, 3, 3, 3), v128.load(rows, 48));
    logits = f32x4.add(logits, sum);
  }
  return logits;
}

/** e^x for x up to 0, to five digits: 2^whole from its bits, times a Taylor series for the rest. Below -80 it is 0. */
export function exponential(x: v128): v128 {
  const whole = f32x4.nearest(f32x4.mul(x, f32x4.splat(Mathf.LOG2E)));
  const rest = plusProduct(x, whole, f32x4.splat(-Mathf.LN2));
  let series = plusProduct(f32x4.splat(1.0 / 24), rest, f32x4.splat(1.0 / 120));
  series = plusProduct(f32x4.splat(1.0 / 6), rest, series);
  series = plusProduct(f32x4.splat(0.5), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  series = plusProduct(f32x4.splat(1), rest, series);
  const power = i32x4.shl(i32x4.add(i32x4.trunc_sat_f32x4_s(whole), i32x4.splat(127)), 23);
  return v128.and(f32x4.mul(series, power), f32x4.gt(x, f32x4.splat(-80)));
}

/** Writes the softmax of the first three lanes as three 64-bit numbers. */
export function softmax(logits: v128, probabilities: usize): void {
  const others = f32x4.pmax(
    v128.shuffle<f32>(logits, logits, 1, 2, 0, 0),
    v128.shuffle<f32>(logits, logits, 2, 0, 1, 1),
  );
  const odds = exponential(f32x4.sub(logits, f32x4.pmax(logits, others)));
  const first = f32x4.extract_lane(odds, 0) as f64;
  const second = f32x4.extract_lane(odds, 1) as f64;
  const third = f32x4.extract_lane(odds, 2) as f64;
  const total = first + second + third;
  store<f64>(probabilities, first / total, 0);
  store<f64>(probabilities, second / total, 8);
  store<f64>(probabilities, third / total, 16);
}
