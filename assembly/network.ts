/*
 * The default model: lib/words turns tokens into rows, and this predicts from them with the network of lib/network.ts,
 * in 16-bit integers.
 *
 * A word is folded when it is first met and kept in the next free row of `table`, so frequent words lie together.
 * A row holds the filters in groups of eight, one cache line to a group:
 *
 *   [ self 0-7 ][ ahead 0-7 ][ add 0-7 ][ keep 0-7 ]   [ self 8-15 ] …
 */
import { at, get, set } from './lib/memory';
import {
  DIMENSIONS,
  FILTERS,
  FOLDED,
  fold,
  HIDDEN,
  HIDDEN_BIAS,
  HIDDEN_WEIGHTS,
  KEEP,
  MEAN_DAMPING,
  ngramSlot,
  output,
  POOLED,
  plusProduct,
  setVector,
  softmax,
  vectorAt,
} from './lib/network';

export { DIMENSIONS, FOLDED, NGRAM_VALUES, WEIGHT_COUNT } from './lib/network';
export * from './lib/words/encoder';
export * from './lib/words/rows';
export { EDGE, GRAM_COUNT, GRAM_STEPS, gramOf, slide } from './lib/words/spelling';
export { BUCKET_BYTES, bindVocabulary, MOST_OVERFLOWS, WORDS_IN_BUCKET } from './lib/words/vocabulary';

/** Features have 11 binary places, which leaves room up to 16. Factors below 1 have 15. */
const FEATURE_STEPS: f32 = 2048;
const FACTOR_STEPS: f32 = 32767;
const GROUP = 8;
const GROUP_BYTES = 64;

const vector = memory.data(4 * DIMENSIONS, 16);
const folded = memory.data(4 * FOLDED, 16);
const pooled = memory.data(2 * POOLED, 16);
/** The hidden layer's weights, those of each two inputs interleaved, as a dot product of pairs wants them. */
const hiddenWeights = memory.data(2 * POOLED * HIDDEN, 16);
/** What one token counts for in a mean. V8 would divide again at every token; what it loads, it keeps. */
const meanShare = memory.data(16, 16);
const hidden = memory.data(4 * HIDDEN, 16);

let vectors: usize;
let vectorStep: f32;
let weights: usize;
let ngrams: usize;
/** 0 if the network has no n-grams. */
let ngramStep: f32;
/** The address of each word's row in the table, or 0. */
let rowOfWord: usize;
let freeRow: usize;
let hiddenStep: f32;

export function bind(
  vectorsAt: usize,
  vectorUnit: f32,
  weightsAt: usize,
  ngramsAt: usize,
  ngramUnit: f32,
  rowOfWordAt: usize,
  table: usize,
): void {
  vectors = vectorsAt;
  vectorStep = vectorUnit;
  weights = weightsAt;
  ngrams = ngramsAt;
  ngramStep = ngramUnit;
  rowOfWord = rowOfWordAt;
  freeRow = table;
  quantiseHiddenWeights();
}

/** Takes the finest step at which no unit's sum can overflow 32 bits, even with every input at its largest. */
function quantiseHiddenWeights(): void {
  let widest: f32 = 1;
  for (let unit = 0; unit < HIDDEN; unit++) {
    let reach: f32 = 0;
    for (let input = 0; input < POOLED; input++)
      reach += abs(get<f32>(weights, HIDDEN_WEIGHTS + input * HIDDEN + unit));
    widest = max(widest, reach);
  }
  const step = widest / (i16.MAX_VALUE as f32);
  for (let input = 0; input < POOLED; input++) {
    for (let unit = 0; unit < HIDDEN; unit++) {
      const steps = nearest(get<f32>(weights, HIDDEN_WEIGHTS + input * HIDDEN + unit) / step);
      set<i16>(hiddenWeights, (input & ~1) * HIDDEN + 2 * unit + (input & 1), steps as i16);
    }
  }
  hiddenStep = step / FEATURE_STEPS;
}

function quantised(index: i32, steps: f32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(vectorAt(folded, index), f32x4.splat(steps))));
}

function foldWord(word: i32): u32 {
  for (let index = 0; index < DIMENSIONS; index++) {
    set<f32>(vector, index, (get<i8>(vectors, word * DIMENSIONS + index) as f32) * vectorStep);
  }
  fold(folded, vector, weights);
  const row = freeRow;
  for (let filter = 0; filter < FILTERS; filter += GROUP) {
    for (let part = 0; part < FOLDED; part += FILTERS) {
      const steps = part === KEEP ? FACTOR_STEPS : FEATURE_STEPS;
      v128.store(freeRow, i16x8.narrow_i32x4_s(quantised(part + filter, steps), quantised(part + filter + 4, steps)));
      freeRow += 16;
    }
  }
  set<u32>(rowOfWord, word, row as u32);
  return row as u32;
}

/** Runs two groups of filters over the text; two, so that one's multiplication hides the other's wait. */
function poolTwoGroups(rows: usize, count: i32, filter: i32): void {
  const offset = (filter / GROUP) * GROUP_BYTES;
  const zero = i16x8.splat(0);
  const share = v128.load(meanShare);
  let line = (get<u32>(rows, 0) + offset) as usize;
  let partialA = v128.load(line, 0);
  let partialB = v128.load(line, 64);
  let contextA = v128.load(line, 32);
  let contextB = v128.load(line, 96);
  let maxA = zero;
  let maxB = zero;
  let meanA = zero;
  let meanB = zero;
  for (let token = 1; token < count; token++) {
    line = (get<u32>(rows, token) + offset) as usize;
    const featureA = i16x8.max_s(i16x8.add_sat_s(partialA, v128.load(line, 16)), zero);
    const featureB = i16x8.max_s(i16x8.add_sat_s(partialB, v128.load(line, 80)), zero);
    maxA = i16x8.max_s(maxA, featureA);
    maxB = i16x8.max_s(maxB, featureB);
    meanA = i16x8.add_sat_s(meanA, i16x8.q15mulr_sat_s(featureA, share));
    meanB = i16x8.add_sat_s(meanB, i16x8.q15mulr_sat_s(featureB, share));
    partialA = i16x8.add_sat_s(contextA, v128.load(line, 0));
    partialB = i16x8.add_sat_s(contextB, v128.load(line, 64));
    contextA = i16x8.add_sat_s(i16x8.q15mulr_sat_s(contextA, v128.load(line, 48)), v128.load(line, 32));
    contextB = i16x8.add_sat_s(i16x8.q15mulr_sat_s(contextB, v128.load(line, 112)), v128.load(line, 96));
  }
  v128.store(at<i16>(pooled, filter), maxA);
  v128.store(at<i16>(pooled, filter + GROUP), maxB);
  v128.store(at<i16>(pooled, FILTERS + filter), meanA);
  v128.store(at<i16>(pooled, FILTERS + filter + GROUP), meanB);
}

function storeHidden(unit: i32, sums: v128): void {
  const bias = vectorAt(weights, HIDDEN_BIAS + unit);
  setVector(hidden, unit, plusProduct(bias, f32x4.convert_i32x4_s(sums), f32x4.splat(hiddenStep)));
}

function sumSixteenUnits(unit: i32): void {
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let input = 0; input < POOLED; input += 2) {
    const pair = v128.load32_splat(at<i16>(pooled, input));
    const row = at<i16>(hiddenWeights, input * HIDDEN + 2 * unit);
    sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(pair, v128.load(row, 0)));
    sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(pair, v128.load(row, 16)));
    sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(pair, v128.load(row, 32)));
    sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(pair, v128.load(row, 48)));
  }
  storeHidden(unit, sum0);
  storeHidden(unit + 4, sum1);
  storeHidden(unit + 8, sum2);
  storeHidden(unit + 12, sum3);
}

function ngramWeights(previous: i32, word: i32): v128 {
  return i32x4.extend_low_i16x8_s(v128.load8x8_s(at<i32>(ngrams, ngramSlot(previous, word))));
}

function ngramLogits(words: usize, count: i32): v128 {
  let sum = i32x4.splat(0);
  let previous = 0;
  for (let token = 0; token < count; token++) {
    const word = get<i32>(words, token);
    sum = i32x4.add(sum, i32x4.add(ngramWeights(-1, word), ngramWeights(previous, word)));
    previous = word;
  }
  return f32x4.mul(f32x4.convert_i32x4_s(sum), f32x4.splat(ngramStep));
}

/** WebAssembly cannot prefetch, so this reads a byte of each cache line and stores something that depends on them. */
function touchRows(rows: usize, count: i32): void {
  let bytes: u32 = 0;
  for (let token = 0; token < count; token++) {
    const row = get<u32>(rows, token) as usize;
    bytes ^= load<u32>(row, 0) ^ load<u32>(row, 64) ^ load<u32>(row, 128) ^ load<u32>(row, 192);
  }
  store<u32>(vector, bytes);
}

/** Scores `count` words, the last of which only closes the text. Overwrites `words`. */
export function predict(words: usize, count: i32, probabilities: usize): void {
  v128.store(meanShare, i16x8.splat(nearest(FACTOR_STEPS / ((count + MEAN_DAMPING) as f32)) as i16));
  const direct = ngramStep > 0 ? ngramLogits(words, count) : f32x4.splat(0);
  for (let token = 0; token < count; token++) {
    const word = get<i32>(words, token);
    const row = get<u32>(rowOfWord, word);
    set<u32>(words, token, row ? row : foldWord(word));
  }
  touchRows(words, count);
  for (let filter = 0; filter < FILTERS; filter += 2 * GROUP) poolTwoGroups(words, count, filter);
  for (let unit = 0; unit < HIDDEN; unit += 16) sumSixteenUnits(unit);
  softmax(f32x4.add(direct, output(hidden, weights)), probabilities);
}
