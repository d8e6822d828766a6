// Decoders of a first-order maximum-entropy Markov model.
//
// A word's features speak about three tags: its own, the next word's and the previous word's. `fold` adds their 8-bit
// weights, once for each word type, into a lexeme of three 16-bit rows:
//
//   lexeme:   [ OWN: 25 tags, 7 spare ] [ AS_PREVIOUS ] [ AS_NEXT ]
//   scores at word i = OWN of word i + AS_PREVIOUS of word i - 1 + AS_NEXT of word i + 1 + transitions[tag i - 1]
import { at, get, set } from './lib/memory';

const TAG_COUNT = 25;
const ROW_LANES = 32;
const ROW_BYTES = 2 * ROW_LANES;
const AS_PREVIOUS = ROW_BYTES;
const AS_NEXT = 2 * ROW_BYTES;
const LEXEME_BYTES = 3 * ROW_BYTES;
const FEATURE_BYTES = 3 * ROW_LANES;
const VECTOR_BYTES = 16;
/** The vectors of four floats that cover the tags. */
const FLOAT_ROW_BYTES = 7 * VECTOR_BYTES;
/** A tag whose score lies this far below the best one counts as impossible, which keeps denormal numbers out. */
const LEAST_EXPONENT: f32 = -40;

/** Open addressing over pairs of a feature's key and its weights' address. Key 0 is an empty slot. */
let slots: usize = 0;
let slotMask = 0;
let hashMultiplier = 1;
let lexemes: usize = 0;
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

export function configure(
  slotsAt: usize,
  slotCount: i32,
  multiplier: i32,
  lexemesAt: usize,
  transitionsAt: usize,
  weightScale: f32,
): void {
  slots = slotsAt;
  slotMask = slotCount - 1;
  hashMultiplier = multiplier;
  lexemes = lexemesAt;
  transitions = transitionsAt;
  scale = weightScale;
  for (let previous = 0; previous <= TAG_COUNT; previous++) {
    for (let tag = 0; tag < TAG_COUNT; tag++) {
      const score = scale * (get<i16>(transitions, previous * ROW_LANES + tag) as f32);
      set<f32>(transitionFactors + previous * FLOAT_ROW_BYTES, tag, Mathf.exp(score));
    }
  }
}

/** The slot that holds `key`, or else the empty one where it belongs. */
function slotOf(key: i32): usize {
  let slot = (((key ^ (key >>> 15)) * hashMultiplier) >>> 9) & slotMask;
  while (get<i32>(slots, 2 * slot) !== key && get<i32>(slots, 2 * slot) !== 0) slot = (slot + 1) & slotMask;
  return at<i32>(slots, 2 * slot);
}

/** Spreads the sparse weights into `table` and indexes it. Feature `f` has the next `sizes[f]` columns and values. */
export function unpack(keys: usize, sizes: usize, count: i32, columns: usize, values: usize, table: usize): void {
  let entry = 0;
  for (let feature = 0; feature < count; feature++) {
    const weights = table + feature * FEATURE_BYTES;
    const slot = slotOf(get<i32>(keys, feature));
    set<i32>(slot, 0, get<i32>(keys, feature));
    set<usize>(slot, 1, weights);
    for (const end = entry + get<u8>(sizes, feature); entry < end; entry++) {
      const column = get<u8>(columns, entry) as i32;
      set<i8>(weights, (column / TAG_COUNT) * ROW_LANES + (column % TAG_COUNT), get<i8>(values, entry));
    }
  }
}

/** Sums the weights of the features with the given keys into lexeme `id`. It overwrites the keys. */
export function fold(id: i32, keys: usize, count: i32): void {
  let known = 0;
  for (let index = 0; index < count; index++) {
    const weights = get<usize>(slotOf(get<i32>(keys, index)), 1);
    set<usize>(keys, known, weights);
    known += i32(weights !== 0);
  }
  for (let lane = 0; lane < FEATURE_BYTES; lane += ROW_LANES) {
    sumRow(lexemes + id * LEXEME_BYTES + 2 * lane, keys, known, lane);
  }
}

function sumRow(row: usize, features: usize, count: i32, lane: i32): void {
  let first = i16x8.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (let index = 0; index < count; index++) {
    const weights = get<usize>(features, index) + lane;
    first = i16x8.add(first, v128.load8x8_s(weights, 0));
    second = i16x8.add(second, v128.load8x8_s(weights, 8));
    third = i16x8.add(third, v128.load8x8_s(weights, 16));
    fourth = i16x8.add(fourth, v128.load8x8_s(weights, 24));
  }
  v128.store(row, first, 0);
  v128.store(row, second, 16);
  v128.store(row, third, 32);
  v128.store(row, fourth, 48);
}

/** Puts into `wordScores` what word `index` and its neighbours say of its tag. */
function scoreWord(ids: usize, index: i32): void {
  const previous = lexemes + get<i32>(ids, index - 1) * LEXEME_BYTES + AS_PREVIOUS;
  const own = lexemes + get<i32>(ids, index) * LEXEME_BYTES;
  const next = lexemes + get<i32>(ids, index + 1) * LEXEME_BYTES + AS_NEXT;
  for (let offset = 0; offset < ROW_BYTES; offset += VECTOR_BYTES) {
    const context = i16x8.add_sat_s(v128.load(previous + offset), v128.load(next + offset));
    v128.store(wordScores + offset, i16x8.add_sat_s(v128.load(own + offset), context));
  }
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
    scoreWord(ids, index);
    tag = bestTag(transitions + tag * ROW_BYTES);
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
