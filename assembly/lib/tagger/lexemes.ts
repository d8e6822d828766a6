// A word's features speak about three tags: its own, the next word's and the previous word's. `fold` adds their 8-bit
// weights, once for each word type, into a lexeme of three 16-bit rows:
//
//   [ OWN: 25 tags ] [ AS_PREVIOUS ] [ AS_NEXT ] [ the cache's SPELLING_LENGTH and SPELLING ]      192 bytes
import { at, get, set } from '../memory';
import { prefetch } from '../prefetch';
import { isWide, keyCount, keys, wideCount } from './features';
import { VECTOR_BYTES } from './word-index';

export const TAG_COUNT = 25;
export const ROW_LANES = 32;
export const ROW_BYTES = 2 * ROW_LANES;
export const AS_PREVIOUS = 2 * TAG_COUNT;
export const AS_NEXT = 2 * AS_PREVIOUS;
/** A feature can have a weight for each tag of its own word, of the next word and of the previous word, in that order. */
export const ROLE_COUNT = 3;
export const LEXEME_BYTES = ROLE_COUNT * ROW_BYTES;
export const SPELLING_LENGTH = ROLE_COUNT * AS_PREVIOUS;
export const LONGEST_SPELLING = 32;
export const SPELLING = LEXEME_BYTES - LONGEST_SPELLING;

let lexemes: usize = 0;
/** Open addressing over pairs of a feature's key and its weights' offset in `table`. Key 0 is an empty slot. */
let slots: usize = 0;
let slotMask = 0;
let multiplier = 1;
/** It starts with three rows of zeros: the weights of every feature that the model lacks. */
let table: usize = 0;

export function configureLexemes(lexemesAt: usize, tableAt: usize, slotsAt: usize, slotCount: i32, seed: i32): void {
  lexemes = lexemesAt;
  table = tableAt;
  slots = slotsAt;
  slotMask = slotCount - 1;
  multiplier = seed | 1;
}

export function lexemeAt(id: i32): usize {
  return lexemes + id * LEXEME_BYTES;
}

export function prefetchLexeme(id: i32): void {
  const lexeme = lexemeAt(id);
  prefetch(lexeme);
  prefetch(lexeme + ROW_BYTES);
  prefetch(lexeme + 2 * ROW_BYTES);
}

function homeOf(key: i32): i32 {
  const mixed = key * multiplier;
  return ((mixed ^ (mixed >>> 16)) * multiplier) >>> clz(slotMask);
}

/** The slot that holds `key`, or else the empty one where it belongs. */
function slotOf(key: i32): usize {
  let slot = homeOf(key);
  // The lesser of the two is 0 for a match and for an empty slot, so one branch serves both.
  while (min<u32>(get<u32>(slots, 2 * slot), get<u32>(slots, 2 * slot) ^ key) !== 0) slot = (slot + 1) & slotMask;
  return at<i32>(slots, 2 * slot);
}

/** Spreads the sparse weights into the table. Feature `f` has the next `sizes[f]` columns and values. */
export function unpack(featureKeys: usize, sizes: usize, count: i32, columns: usize, values: usize): void {
  let entry = 0;
  let offset = 3 * ROW_LANES;
  for (let feature = 0; feature < count; feature++) {
    const key = get<i32>(featureKeys, feature);
    const slot = slotOf(key);
    set<i32>(slot, 0, key);
    set<i32>(slot, 1, offset);
    for (const end = entry + get<u8>(sizes, feature); entry < end; entry++) {
      const column = get<u8>(columns, entry) as i32;
      set<i8>(table + offset, (column / TAG_COUNT) * ROW_LANES + (column % TAG_COUNT), get<i8>(values, entry));
    }
    offset += isWide(key) ? 3 * ROW_LANES : ROW_LANES;
  }
}

/** Makes lexeme `id` the sum of the features that were last listed, whose keys it overwrites. */
export function fold(id: i32): void {
  const count = keyCount;
  for (let index = 0; index < count; index++) prefetch(at<i32>(slots, 2 * homeOf(get<i32>(keys, index))));
  for (let index = 0; index < count; index++) set<i32>(keys, index, get<i32>(slotOf(get<i32>(keys, index)), 1));
  const lexeme = lexemeAt(id);
  sumRow(lexeme, table, count);
  sumRow(lexeme + AS_PREVIOUS, table + ROW_LANES, wideCount);
  sumRow(lexeme + AS_NEXT, table + 2 * ROW_LANES, wideCount);
}

/** Adds the three rows. The sum also covers `SPELLING_LENGTH`, so the source must be no cached word. */
export function addLexeme(target: i32, source: i32): void {
  const to = lexemeAt(target);
  const from = lexemeAt(source);
  for (let offset = 0; offset < SPELLING; offset += 2 * VECTOR_BYTES) {
    v128.store(to + offset, i16x8.add(v128.load(to + offset, 0), v128.load(from + offset, 0)), 0);
    v128.store(to + offset, i16x8.add(v128.load(to + offset, 16), v128.load(from + offset, 16)), 16);
  }
}

function sumRow(row: usize, weightsAt: usize, count: i32): void {
  let first = i16x8.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (let index = 0; index < count; index++) {
    const weights = weightsAt + get<i32>(keys, index);
    first = i16x8.add(first, v128.load8x8_s(weights, 0));
    second = i16x8.add(second, v128.load8x8_s(weights, 8));
    third = i16x8.add(third, v128.load8x8_s(weights, 16));
    fourth = i16x8.add(fourth, v128.load8x8_s(weights, 24));
  }
  v128.store(row, first, 0);
  v128.store(row, second, 16);
  v128.store(row, third, 32);
  v128.store16_lane(row, fourth, 0, 48);
}
