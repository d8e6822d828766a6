// The words of a batch. Each is folded, and its gradient unfolded, once however often it occurs. Their vectors follow
// AdaGrad (Duchi et al. 2011), with one accumulator a row.

import { at, get, set } from '../../lib/memory';
import {
  ADD,
  addProduct,
  DIMENSIONS,
  FILTER_BIAS,
  FILTER_WEIGHTS,
  FILTERS,
  FOLDED,
  fold,
  KEEP,
  plusProduct,
  rectified,
  setVector,
  vectorAt,
} from '../../lib/network';
import { addScaled, sumOfLanes, zeros } from './vectors';
import { filtersTransposed, gradient, weights } from './weights';

/** The most words in a batch, and so in an example. */
export const BATCH_WORDS = 4096;

/** AdaGrad's accumulators start here, so that a rare word's first gradient does not throw it far. */
const FIRST_ACCUMULATOR: f32 = 0.02;
const UNFOLD_BLOCK = 16;

/** The batch's distinct words, their vectors, their folded forms and those forms' gradients. */
const batchWords = memory.data(4 * BATCH_WORDS, 16);
const batchVectors = memory.data(4 * BATCH_WORDS * DIMENSIONS, 16);
export const batchFolded = memory.data(4 * BATCH_WORDS * FOLDED, 64);
export const batchGradients = memory.data(4 * BATCH_WORDS * FOLDED, 64);
const vectorGradient = memory.data(4 * DIMENSIONS, 16);

let vectors: usize;
let vectorAccumulators: usize;
/** Each word's place among the batch's words, plus 1; 0 if it is not there. */
let placeOfWord: usize;
let batchWordCount = 0;

export function bindVectors(vectorsAt: usize, accumulatorsAt: usize, placeOfWordAt: usize): void {
  vectors = vectorsAt;
  vectorAccumulators = accumulatorsAt;
  placeOfWord = placeOfWordAt;
}

export function placeInBatch(word: i32): i32 {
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

/** Moves the words' vectors, adds to the filters' gradient, and empties the batch. */
export function endBatch(vectorRate: f32): void {
  for (let first = 0; first < batchWordCount; first += UNFOLD_BLOCK) {
    unfoldBlock(first, min(UNFOLD_BLOCK, batchWordCount - first), vectorRate);
  }
  batchWordCount = 0;
}
