// The decoders of a first-order maximum-entropy Markov model:
//
//   scores at word i = OWN of word i + AS_PREVIOUS of word i - 1 + AS_NEXT of word i + 1 + transitions[tag i - 1]
import { get, set } from '../memory';
import { AS_NEXT, AS_PREVIOUS, lexemeAt, ROW_BYTES, ROW_LANES, TAG_COUNT } from './lexemes';
import { VECTOR_BYTES } from './word-index';

/** The vectors of four floats that cover the tags. */
const FLOAT_ROW_BYTES = 7 * VECTOR_BYTES;
/** A tag whose score lies this far below the best one counts as impossible. */
const LEAST_EXPONENT: f32 = -40;

/** A row for each previous tag, and a last one for the start. Spare lanes hold the least 16-bit number. */
let transitions: usize = 0;
/** The score that a weight of 1 stands for. */
let scale: f32 = 1;

const transitionFactors = memory.data((TAG_COUNT + 1) * FLOAT_ROW_BYTES, VECTOR_BYTES);
const wordScores = memory.data(ROW_BYTES, VECTOR_BYTES);
const wordFactors = memory.data(FLOAT_ROW_BYTES, VECTOR_BYTES);
const paths = memory.data(FLOAT_ROW_BYTES, VECTOR_BYTES);
const longerPaths = memory.data(FLOAT_ROW_BYTES, VECTOR_BYTES);
const origins = memory.data(FLOAT_ROW_BYTES, VECTOR_BYTES);

export function configureDecoders(transitionsAt: usize, weightScale: f32): void {
  transitions = transitionsAt;
  scale = weightScale;
  for (let previous = 0; previous <= TAG_COUNT; previous++) {
    for (let tag = 0; tag < TAG_COUNT; tag++) {
      const score = scale * (get<i16>(transitions, previous * ROW_LANES + tag) as f32);
      set<f32>(transitionFactors + previous * FLOAT_ROW_BYTES, tag, Mathf.exp(score));
    }
  }
}

/** Puts into `wordScores` what word `index` and its neighbours say of its tag. */
function scoreWord(ids: usize, index: i32): void {
  const previous = lexemeAt(get<i32>(ids, index - 1)) + AS_PREVIOUS;
  const own = lexemeAt(get<i32>(ids, index));
  const next = lexemeAt(get<i32>(ids, index + 1)) + AS_NEXT;
  v128.store(wordScores, sumOf(v128.load(own, 0), v128.load(previous, 0), v128.load(next, 0)), 0);
  v128.store(wordScores, sumOf(v128.load(own, 16), v128.load(previous, 16), v128.load(next, 16)), 16);
  v128.store(wordScores, sumOf(v128.load(own, 32), v128.load(previous, 32), v128.load(next, 32)), 32);
  // The last tag's score fills the spare lanes too, where the transitions rule it out.
  const last = sumOf(v128.load16_splat(own, 48), v128.load16_splat(previous, 48), v128.load16_splat(next, 48));
  v128.store(wordScores, last, 48);
}

function sumOf(own: v128, previous: v128, next: v128): v128 {
  return i16x8.add_sat_s(own, i16x8.add_sat_s(previous, next));
}

/** The first tag with the highest sum of `wordScores` and the given row of transitions. */
function bestTag(transition: usize): i32 {
  const first = i16x8.add_sat_s(v128.load(wordScores, 0), v128.load(transition, 0));
  const second = i16x8.add_sat_s(v128.load(wordScores, 16), v128.load(transition, 16));
  const third = i16x8.add_sat_s(v128.load(wordScores, 32), v128.load(transition, 32));
  const fourth = i16x8.add_sat_s(v128.load(wordScores, 48), v128.load(transition, 48));
  let best = i16x8.max_s(i16x8.max_s(first, second), i16x8.max_s(third, fourth));
  best = i16x8.max_s(best, v128.shuffle<i32>(best, best, 2, 3, 0, 1));
  best = i16x8.max_s(best, v128.shuffle<i32>(best, best, 1, 0, 3, 2));
  best = i16x8.max_s(best, v128.shuffle<i16>(best, best, 1, 0, 3, 2, 5, 4, 7, 6));
  const low = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(first, best), i16x8.eq(second, best)));
  const high = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(third, best), i16x8.eq(fourth, best)));
  return ctz(low | (high << 16));
}

function tagBefore(tags: usize, index: i32): i32 {
  return index > 0 ? (get<u8>(tags, index - 1) as i32) : TAG_COUNT;
}

/** Gives each word from `from` up to `count` its likeliest tag in turn. `ids[-1]` and `ids[count]` are read too. */
export function greedy(ids: usize, tags: usize, from: i32, count: i32): void {
  let tag = tagBefore(tags, from);
  for (let index = from; index < count; index++) {
    inline.always(scoreWord(ids, index));
    tag = inline.always(bestTag(transitions + tag * ROW_BYTES));
    set<u8>(tags, index, tag as u8);
  }
}

/**
 * Like `greedy`, but finds the likeliest sequence. P(tag | previous) is a word's factor times a transition's factor
 * over their sum, so it multiplies probabilities, and a word costs 25 exponentials and no logarithm.
 */
export function viterbi(ids: usize, tags: usize, from: i32, count: i32, backPointers: usize): void {
  memory.fill(paths, 0, FLOAT_ROW_BYTES);
  set<f32>(paths, tagBefore(tags, from), 1);
  let tag = 0;
  for (let index = from; index < count; index++) {
    scoreWord(ids, index);
    exponentiateWordScores();
    memory.fill(longerPaths, 0, FLOAT_ROW_BYTES);
    memory.fill(origins, 0, FLOAT_ROW_BYTES);
    for (let previous = 0; previous <= TAG_COUNT; previous++) {
      if (get<f32>(paths, previous) > 0) extendPath(previous);
    }
    tag = keepLongerPaths(backPointers + index * TAG_COUNT);
  }
  for (let index = count - 1; index >= from; index--) {
    set<u8>(tags, index, tag as u8);
    tag = get<u8>(backPointers, index * TAG_COUNT + tag);
  }
}

function exponentiateWordScores(): void {
  let highest = get<i16>(wordScores, 0) as i32;
  for (let tag = 1; tag < TAG_COUNT; tag++) highest = max<i32>(highest, get<i16>(wordScores, tag));
  for (let tag = 0; tag < TAG_COUNT; tag++) {
    const exponent = scale * (((get<i16>(wordScores, tag) as i32) - highest) as f32);
    set<f32>(wordFactors, tag, exponent < LEAST_EXPONENT ? 0 : Mathf.exp(exponent));
  }
}

/** Offers the best path that ends in `previous` to every tag. The word's own factor is the same for all offers. */
function extendPath(previous: i32): void {
  const factors = transitionFactors + previous * FLOAT_ROW_BYTES;
  let sums = f32x4.splat(0);
  for (let offset = 0; offset < FLOAT_ROW_BYTES; offset += VECTOR_BYTES) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(factors + offset), v128.load(wordFactors + offset)));
  }
  sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
  sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 1, 0, 3, 2));
  const share = f32x4.div(f32x4.splat(get<f32>(paths, previous)), sums);
  for (let offset = 0; offset < FLOAT_ROW_BYTES; offset += VECTOR_BYTES) {
    const offer = f32x4.mul(share, v128.load(factors + offset));
    const better = f32x4.gt(offer, v128.load(longerPaths + offset));
    v128.store(longerPaths + offset, v128.bitselect(offer, v128.load(longerPaths + offset), better));
    v128.store(origins + offset, v128.bitselect(i32x4.splat(previous), v128.load(origins + offset), better));
  }
}

/** Makes the longer paths current, scaled so that the best is 1, and returns the tag in which that one ends. */
function keepLongerPaths(backPointers: usize): i32 {
  let best = 0;
  for (let tag = 0; tag < TAG_COUNT; tag++) {
    set<f32>(longerPaths, tag, get<f32>(longerPaths, tag) * get<f32>(wordFactors, tag));
    set<u8>(backPointers, tag, get<i32>(origins, tag) as u8);
    if (get<f32>(longerPaths, tag) > get<f32>(longerPaths, best)) best = tag;
  }
  const highest = f32x4.splat(get<f32>(longerPaths, best));
  for (let offset = 0; offset < FLOAT_ROW_BYTES; offset += VECTOR_BYTES) {
    v128.store(paths + offset, f32x4.div(v128.load(longerPaths + offset), highest));
  }
  return best;
}
