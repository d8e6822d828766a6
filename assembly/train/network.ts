/*
 * Trains the network of lib/network.ts by back-propagation, in 32-bit floating point.
 *
 * Objective: the cross-entropy of softmax(logits + offsets) against a target distribution, one batch at a time. The
 * weights follow Adam (Kingma and Ba 2015); word vectors and n-grams follow AdaGrad (Duchi et al. 2011), with one
 * accumulator a row. A word is folded, and its gradient unfolded, once for the batch however often it occurs.
 */
import { at, get, set } from '../lib/memory';
import {
  ADD,
  AHEAD,
  addProduct,
  DIMENSIONS,
  FILTER_BIAS,
  FILTER_WEIGHTS,
  FILTERS,
  FOLDED,
  fold,
  HIDDEN,
  HIDDEN_BIAS,
  HIDDEN_WEIGHTS,
  KEEP,
  MEAN_DAMPING,
  ngramSlot,
  OUTPUT_BIAS,
  OUTPUT_WEIGHTS,
  OUTPUTS,
  output,
  POOLED,
  plusProduct,
  rectified,
  SELF,
  setVector,
  softmax,
  vectorAt,
  WEIGHT_COUNT,
} from '../lib/network';

export {
  DIMENSIONS,
  FILTER_BIAS,
  FILTERS,
  HIDDEN,
  HIDDEN_BIAS,
  HIDDEN_WEIGHTS,
  KEEP,
  OUTPUT_BIAS,
  OUTPUT_WEIGHTS,
  OUTPUTS,
  POOLED,
  WEIGHT_COUNT,
} from '../lib/network';

/** The most words in a batch, and so in an example. */
export const BATCH_WORDS = 4096;

const FIRST_DECAY: f32 = 0.9;
const SECOND_DECAY: f32 = 0.995;
/** AdaGrad's accumulators start here, so that a rare word's first gradient does not throw it far. */
const FIRST_ACCUMULATOR: f32 = 0.02;
const FIRST_NGRAM_ACCUMULATOR: f32 = 1;
/** Added to Adam's moments, which would otherwise decay into slow subnormal numbers for a dead unit. */
const TINY: f32 = 1e-20;
const UNFOLD_BLOCK = 16;

const gradient = memory.data(4 * WEIGHT_COUNT, 16);
const firstMoment = memory.data(4 * WEIGHT_COUNT, 16);
const secondMoment = memory.data(4 * WEIGHT_COUNT, 16);
const filtersTransposed = memory.data(4 * FOLDED * DIMENSIONS, 16);
const hiddenTransposed = memory.data(4 * HIDDEN * POOLED, 16);
const zeros = memory.data(4 * POOLED, 16);
const pooled = memory.data(4 * POOLED, 16);
const pooledGradient = memory.data(4 * POOLED, 16);
const hidden = memory.data(4 * HIDDEN, 16);
const hiddenGradient = memory.data(4 * HIDDEN, 16);
const vectorGradient = memory.data(4 * DIMENSIONS, 16);
const contextGradient = memory.data(4 * FILTERS, 16);
const probabilities = memory.data(24, 16);
/** The batch's distinct words, their vectors, their folded forms and those forms' gradients. */
const batchWords = memory.data(4 * BATCH_WORDS, 16);
const batchVectors = memory.data(4 * BATCH_WORDS * DIMENSIONS, 16);
const batchFolded = memory.data(4 * BATCH_WORDS * FOLDED, 64);
const batchGradients = memory.data(4 * BATCH_WORDS * FOLDED, 64);
/** For each token of the example at hand: its place among the batch's words, the context before it, its features. */
const places = memory.data(4 * BATCH_WORDS, 16);
const contexts = memory.data(4 * (BATCH_WORDS + 1) * FILTERS, 64);
const features = memory.data(4 * BATCH_WORDS * FILTERS, 64);

let vectors: usize;
let vectorAccumulators: usize;
/** Each word's place among the batch's words, plus 1; 0 if it is not there. */
let placeOfWord: usize;
let weights: usize;
/** The fourth lane of each n-gram is its accumulator. */
let ngrams: usize;
let batchWordCount = 0;
let stepCount = 0;

export function bind(
  vectorsAt: usize,
  accumulatorsAt: usize,
  placeOfWordAt: usize,
  weightsAt: usize,
  ngramsAt: usize,
): void {
  vectors = vectorsAt;
  vectorAccumulators = accumulatorsAt;
  placeOfWord = placeOfWordAt;
  weights = weightsAt;
  ngrams = ngramsAt;
  transposeWeights();
}

function transpose(target: usize, matrix: usize, rows: i32, columns: i32): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      set<f32>(target, column * rows + row, get<f32>(matrix, row * columns + column));
    }
  }
}

function transposeWeights(): void {
  transpose(filtersTransposed, at<f32>(weights, FILTER_WEIGHTS), DIMENSIONS, FOLDED);
  transpose(hiddenTransposed, at<f32>(weights, HIDDEN_WEIGHTS), POOLED, HIDDEN);
}

function addTo(array: usize, index: i32, vector: v128): void {
  setVector(array, index, f32x4.add(vectorAt(array, index), vector));
}

function addScaled(target: usize, source: usize, factor: f32, length: i32): void {
  for (let index = 0; index < length; index += 4)
    addTo(target, index, f32x4.mul(vectorAt(source, index), f32x4.splat(factor)));
}

function sumOfLanes(vector: v128): f32 {
  return (
    f32x4.extract_lane(vector, 0) +
    f32x4.extract_lane(vector, 1) +
    f32x4.extract_lane(vector, 2) +
    f32x4.extract_lane(vector, 3)
  );
}

function placeInBatch(word: i32): i32 {
  const known = get<i32>(placeOfWord, word);
  if (known) return known - 1;
  const place = batchWordCount++;
  set<i32>(placeOfWord, word, place + 1);
  set<i32>(batchWords, place, word);
  const vector = at<f32>(batchVectors, place * DIMENSIONS);
  for (let index = 0; index < DIMENSIONS; index += 4)
    setVector(vector, index, vectorAt(vectors, word * DIMENSIONS + index));
  fold(at<f32>(batchFolded, place * FOLDED), vector, weights);
  memory.fill(at<f32>(batchGradients, place * FOLDED), 0, 4 * FOLDED);
  return place;
}

function rowOf(table: usize, token: i32): usize {
  return at<f32>(table, get<i32>(places, token) * FOLDED);
}

function poolFeatures(count: i32): void {
  memory.fill(pooled, 0, 4 * POOLED);
  const meanShare = f32x4.splat(1 / ((count + MEAN_DAMPING) as f32));
  for (let token = 0; token + 1 < count; token++) {
    const word = rowOf(batchFolded, token);
    const next = rowOf(batchFolded, token + 1);
    for (let filter = 0; filter < FILTERS; filter += 4) {
      const index = token * FILTERS + filter;
      const context = vectorAt(contexts, index);
      const feature = rectified(
        f32x4.add(f32x4.add(context, vectorAt(word, SELF + filter)), vectorAt(next, AHEAD + filter)),
      );
      setVector(features, index, feature);
      setVector(
        contexts,
        index + FILTERS,
        plusProduct(vectorAt(word, ADD + filter), context, vectorAt(word, KEEP + filter)),
      );
      setVector(pooled, filter, f32x4.pmax(vectorAt(pooled, filter), feature));
      addTo(pooled, FILTERS + filter, f32x4.mul(feature, meanShare));
    }
  }
}

function ngramAt(words: usize, token: i32, paired: bool): usize {
  const previous = token > 0 ? get<i32>(words, token - 1) : 0;
  return at<f32>(ngrams, OUTPUTS * ngramSlot(paired ? previous : -1, get<i32>(words, token)));
}

function forward(words: usize, count: i32, withNgrams: bool): v128 {
  let logits = f32x4.splat(0);
  for (let token = 0; token < count; token++) {
    set<i32>(places, token, placeInBatch(get<i32>(words, token)));
    if (!withNgrams) continue;
    logits = f32x4.add(
      logits,
      f32x4.add(v128.load(ngramAt(words, token, false)), v128.load(ngramAt(words, token, true))),
    );
  }
  poolFeatures(count);
  addProduct(hidden, at<f32>(weights, HIDDEN_BIAS), pooled, 1, POOLED, at<f32>(weights, HIDDEN_WEIGHTS), HIDDEN);
  return f32x4.add(logits, output(hidden, weights));
}

function backwardThroughHead(error: v128): void {
  addTo(gradient, OUTPUT_BIAS, error);
  for (let unit = 0; unit < HIDDEN; unit++) {
    const activity = get<f32>(hidden, unit);
    const index = OUTPUT_WEIGHTS + unit * OUTPUTS;
    addTo(gradient, index, f32x4.mul(error, f32x4.splat(activity)));
    set<f32>(hiddenGradient, unit, activity > 0 ? sumOfLanes(f32x4.mul(error, vectorAt(weights, index))) : 0);
  }
  addScaled(at<f32>(gradient, HIDDEN_BIAS), hiddenGradient, 1, HIDDEN);
  for (let input = 0; input < POOLED; input++) {
    addScaled(at<f32>(gradient, HIDDEN_WEIGHTS + input * HIDDEN), hiddenGradient, get<f32>(pooled, input), HIDDEN);
  }
  addProduct(pooledGradient, zeros, hiddenGradient, 1, HIDDEN, hiddenTransposed, POOLED);
}

function backwardThroughFeatures(count: i32): void {
  memory.fill(contextGradient, 0, 4 * FILTERS);
  const meanShare = f32x4.splat(1 / ((count + MEAN_DAMPING) as f32));
  for (let token = count - 2; token >= 0; token--) {
    const word = rowOf(batchFolded, token);
    const wordGradient = rowOf(batchGradients, token);
    const nextGradient = rowOf(batchGradients, token + 1);
    for (let filter = 0; filter < FILTERS; filter += 4) {
      const index = token * FILTERS + filter;
      const feature = vectorAt(features, index);
      const throughMax = v128.and(f32x4.eq(feature, vectorAt(pooled, filter)), vectorAt(pooledGradient, filter));
      const throughBoth = plusProduct(throughMax, meanShare, vectorAt(pooledGradient, FILTERS + filter));
      const here = v128.and(f32x4.gt(feature, f32x4.splat(0)), throughBoth);
      const later = vectorAt(contextGradient, filter);
      addTo(wordGradient, SELF + filter, here);
      addTo(nextGradient, AHEAD + filter, here);
      addTo(wordGradient, ADD + filter, later);
      addTo(wordGradient, KEEP + filter, f32x4.mul(later, vectorAt(contexts, index)));
      const carried = plusProduct(here, later, vectorAt(word, KEEP + filter));
      setVector(contextGradient, filter, v128.and(carried, f32x4.gt(f32x4.abs(carried), f32x4.splat(1e-12))));
    }
  }
}

function updateNgram(ngram: usize, error: v128, rate: f32): void {
  const accumulated = get<f32>(ngram, OUTPUTS - 1) + sumOfLanes(f32x4.mul(error, error));
  addTo(ngram, 0, f32x4.mul(error, f32x4.splat(-rate / sqrt(FIRST_NGRAM_ACCUMULATOR + accumulated))));
  set<f32>(ngram, OUTPUTS - 1, accumulated);
}

/** Adds one example to the batch and returns its loss. `aim` holds three targets, its weight, and three offsets. */
export function learn(words: usize, count: i32, aim: usize, ngramRate: f32): f64 {
  softmax(f32x4.add(forward(words, count, ngramRate > 0), vectorAt(aim, OUTPUTS)), probabilities);
  const predicted = f32x4(
    get<f64>(probabilities, 0) as f32,
    get<f64>(probabilities, 1) as f32,
    get<f64>(probabilities, 2) as f32,
    0,
  );
  const miss = f32x4.replace_lane(f32x4.sub(predicted, vectorAt(aim, 0)), 3, 0);
  const error = f32x4.mul(
    v128.and(miss, f32x4.gt(f32x4.abs(miss), f32x4.splat(1e-7))),
    f32x4.splat(get<f32>(aim, OUTPUTS - 1)),
  );
  backwardThroughHead(error);
  backwardThroughFeatures(count);
  for (let token = 0; ngramRate > 0 && token < count; token++) {
    updateNgram(ngramAt(words, token, false), error, ngramRate);
    updateNgram(ngramAt(words, token, true), error, ngramRate);
  }
  let loss: f64 = 0;
  for (let label = 0; label < OUTPUTS - 1; label++) {
    loss -= (get<f32>(aim, label) as f64) * Math.log(get<f64>(probabilities, label) + 1e-30);
  }
  return loss;
}

/** Takes a word's gradient back through the squashing in `fold`. With k = keep, dk/dx = 4 (k (1 - k))^1.5. */
function backwardThroughGates(folded: usize, wordGradient: usize): void {
  for (let filter = 0; filter < FILTERS; filter += 4) {
    const keep = vectorAt(folded, KEEP + filter);
    const rest = f32x4.sub(f32x4.splat(1), keep);
    const addGradient = vectorAt(wordGradient, ADD + filter);
    const keepGradientTimesRest = f32x4.sub(
      f32x4.mul(vectorAt(wordGradient, KEEP + filter), rest),
      f32x4.mul(addGradient, vectorAt(folded, ADD + filter)),
    );
    const slopeOverRest = f32x4.mul(f32x4.mul(f32x4.splat(4), keep), f32x4.sqrt(rectified(f32x4.mul(keep, rest))));
    setVector(wordGradient, KEEP + filter, f32x4.mul(keepGradientTimesRest, slopeOverRest));
    setVector(wordGradient, ADD + filter, f32x4.mul(addGradient, rest));
  }
}

function updateVector(word: i32, wordGradient: usize, rate: f32): void {
  addProduct(vectorGradient, zeros, wordGradient, 1, FOLDED, filtersTransposed, DIMENSIONS);
  let squares = f32x4.splat(0);
  for (let index = 0; index < DIMENSIONS; index += 4) {
    squares = plusProduct(squares, vectorAt(vectorGradient, index), vectorAt(vectorGradient, index));
  }
  const accumulated = get<f32>(vectorAccumulators, word) + sumOfLanes(squares) / (DIMENSIONS as f32);
  set<f32>(vectorAccumulators, word, accumulated);
  addScaled(
    at<f32>(vectors, word * DIMENSIONS),
    vectorGradient,
    -rate / sqrt(FIRST_ACCUMULATOR + accumulated),
    DIMENSIONS,
  );
}

/** Unfolds the gradients of a few words at a time, so that they stay in the cache for every dimension. */
function unfoldBlock(first: i32, count: i32, vectorRate: f32): void {
  for (let place = first; place < first + count; place++) {
    const word = get<i32>(batchWords, place);
    const wordGradient = at<f32>(batchGradients, place * FOLDED);
    backwardThroughGates(at<f32>(batchFolded, place * FOLDED), wordGradient);
    addScaled(at<f32>(gradient, FILTER_BIAS), wordGradient, 1, FOLDED);
    if (vectorRate > 0) updateVector(word, wordGradient, vectorRate);
    set<i32>(placeOfWord, word, 0);
  }
  for (let dimension = 0; dimension < DIMENSIONS; dimension++) {
    const row = at<f32>(gradient, FILTER_WEIGHTS + dimension * FOLDED);
    const factors = at<f32>(batchVectors, first * DIMENSIONS + dimension);
    addProduct(row, row, factors, DIMENSIONS, count, at<f32>(batchGradients, first * FOLDED), FOLDED);
  }
}

function blend(average: v128, value: v128, decay: f32): v128 {
  return plusProduct(plusProduct(f32x4.splat(TINY), average, f32x4.splat(decay)), value, f32x4.splat(1 - decay));
}

function updateWeights(rate: f32): void {
  const steps = ++stepCount as f32;
  const step = f32x4.splat(
    (-rate * sqrt<f32>(1 - Mathf.pow(SECOND_DECAY, steps))) / (1 - Mathf.pow(FIRST_DECAY, steps)),
  );
  for (let index = 0; index < WEIGHT_COUNT; index += 4) {
    const slope = vectorAt(gradient, index);
    const first = blend(vectorAt(firstMoment, index), slope, FIRST_DECAY);
    const second = blend(vectorAt(secondMoment, index), f32x4.mul(slope, slope), SECOND_DECAY);
    setVector(firstMoment, index, first);
    setVector(secondMoment, index, second);
    addTo(weights, index, f32x4.div(f32x4.mul(step, first), f32x4.add(f32x4.sqrt(second), f32x4.splat(1e-6))));
  }
  memory.fill(gradient, 0, 4 * WEIGHT_COUNT);
}

/** Ends the batch and takes one step. */
export function step(weightRate: f32, vectorRate: f32): void {
  for (let first = 0; first < batchWordCount; first += UNFOLD_BLOCK) {
    unfoldBlock(first, min(UNFOLD_BLOCK, batchWordCount - first), vectorRate);
  }
  batchWordCount = 0;
  updateWeights(weightRate);
  transposeWeights();
}
