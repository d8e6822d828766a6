/*
 * Trains the network of lib/network.ts by back-propagation, in 32-bit floating point.
 *
 * Objective: the cross-entropy of softmax(logits + offsets) against a target distribution, one batch at a time.
 * This file takes an example forward and back; n-grams learn at once, by AdaGrad.
 */
import { at, get, set } from '../lib/memory';
import {
  ADD,
  AHEAD,
  addProduct,
  FILTERS,
  FOLDED,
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
} from '../lib/network';

import { BATCH_WORDS, batchFolded, batchGradients, bindVectors, endBatch, placeInBatch } from './lib/batch';
import { addScaled, addTo, sumOfLanes, zeros } from './lib/vectors';
import { bindWeights, gradient, hiddenTransposed, updateWeights, weights } from './lib/weights';

export {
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
} from '../lib/network';
export { BATCH_WORDS } from './lib/batch';

const FIRST_NGRAM_ACCUMULATOR: f32 = 1;

const pooled = memory.data(4 * POOLED, 16);
const pooledGradient = memory.data(4 * POOLED, 16);
const hidden = memory.data(4 * HIDDEN, 16);
const hiddenGradient = memory.data(4 * HIDDEN, 16);
const contextGradient = memory.data(4 * FILTERS, 16);
const probabilities = memory.data(24, 16);
/** For each token of the example at hand: its place among the batch's words, the context before it, its features. */
const places = memory.data(4 * BATCH_WORDS, 16);
const contexts = memory.data(4 * (BATCH_WORDS + 1) * FILTERS, 64);
const features = memory.data(4 * BATCH_WORDS * FILTERS, 64);

/** The fourth lane of each n-gram is its accumulator. */
let ngrams: usize;

export function bind(
  vectorsAt: usize,
  accumulatorsAt: usize,
  placeOfWordAt: usize,
  weightsAt: usize,
  ngramsAt: usize,
): void {
  bindVectors(vectorsAt, accumulatorsAt, placeOfWordAt);
  bindWeights(weightsAt);
  ngrams = ngramsAt;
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

/** Ends the batch and takes one step. */
export function step(weightRate: f32, vectorRate: f32): void {
  endBatch(vectorRate);
  updateWeights(weightRate);
}
