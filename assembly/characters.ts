// Scores a text under three character n-gram models at once. A character costs what the longest known n-gram that
// ends in it costs, so one table serves all orders and all three models.
//
// A slot is 64 bits: the n-gram's bytes, first byte lowest, above the three costs. No byte is 0, so n-grams of
// different lengths differ, and an empty slot is 0. Four slots make a bucket, which is searched without a branch.
//
//   "ing":   [ 0 0 g n i ] [ negative neutral positive ]
import { at, get, set } from './lib/memory';

export const LONGEST_GRAM: i32 = 5;
export const BUCKET_BYTES: i32 = 32;

const CLASS_COUNT: i32 = 3;
const COST_BITS: i32 = 24;
const SLOT_BYTES: i32 = 8;
const UPPER_A: i8 = 0x41;
const LETTER_COUNT: i8 = 26;
const CASE_BIT: i8 = 0x20;
const KEY_MASK: u64 = ((1 as u64) << (8 * LONGEST_GRAM)) - 1;

let table: usize = 0;
/** The table's size in bytes, less one. */
let tableMask: u32 = 0;
let multiplier: u64 = 0;

function homeOf(key: u64): u32 {
  return (((key * multiplier) >> 40) as u32) & tableMask & -BUCKET_BYTES;
}

function insert(slot: u64): void {
  const key = slot >> COST_BITS;
  let offset = homeOf(key);
  while (load<u64>(table + offset) !== 0 && load<u64>(table + offset) >> COST_BITS !== key) {
    offset = (offset + SLOT_BYTES) & tableMask;
  }
  store<u64>(table + offset, slot);
}

/** The slot of an n-gram, or 0. */
function find(key: u64): u64 {
  const keys = i64x2.splat(key);
  let offset = homeOf(key);
  let found: u64 = 0;
  let isSettled = false;
  do {
    const bucket = table + offset;
    const low = v128.load(bucket);
    const high = v128.load(bucket, 16);
    const matches = v128.or(
      v128.and(low, i64x2.eq(i64x2.shr_u(low, COST_BITS), keys)),
      v128.and(high, i64x2.eq(i64x2.shr_u(high, COST_BITS), keys)),
    );
    found = i64x2.extract_lane(matches, 0) | i64x2.extract_lane(matches, 1);
    const hasRoom = (load<u64>(bucket, BUCKET_BYTES - SLOT_BYTES) === 0) as u64;
    isSettled = (found | hasRoom) !== 0;
    offset = (offset + BUCKET_BYTES) & tableMask;
  } while (!isSettled);
  return found;
}

/**
 * Fills the table, which must have more slots than there are n-grams, from a trie in breadth-first order. Node 0 is
 * the empty n-gram. `keys` is scratch space for a 64-bit number a node. `seed` moves slots, and never a result.
 */
export function loadGrams(
  slots: usize,
  tableBytes: u32,
  seed: u32,
  nodeCount: i32,
  childCounts: usize,
  lastBytes: usize,
  costs: usize,
  keys: usize,
): void {
  table = slots;
  tableMask = tableBytes - 1;
  multiplier = (((0x9e3779b9 as u64) << 32) | 0x7f4a7c15) + ((seed as u64) << 1);
  let node = 1;
  for (let parent = 0; parent < nodeCount; parent++) {
    const history = get<u64>(keys, parent);
    const shift = (71 - clz(history)) & -8;
    for (const end = min(node + get<u8>(childCounts, parent), nodeCount); node < end; node++) {
      const key = (history | ((get<u8>(lastBytes, node) as u64) << shift)) & KEY_MASK;
      const packedCosts = load<u32>(costs + CLASS_COUNT * node) & ((1 << COST_BITS) - 1);
      set<u64>(keys, node, key);
      insert((key << COST_BITS) | (packedCosts as u64));
    }
  }
}

function lowerCase(text: usize, length: i32): void {
  for (let offset = 0; offset < length; offset += 16) {
    const bytes = v128.load(text + offset);
    const isUpper = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(UPPER_A)), i8x16.splat(LETTER_COUNT));
    v128.store(text + offset, v128.or(bytes, v128.and(isUpper, i8x16.splat(CASE_BIT))));
  }
}

/**
 * Lower-cases `text`, and writes to `totals` what each model charges for its bytes 1 to `length - 1`. Before the text
 * lie 8 zero bytes. Each pass settles the positions that have a known n-gram of one length; the rest stay `pending`.
 */
export function sumCosts(text: usize, length: i32, costs: usize, pending: usize, totals: usize): void {
  lowerCase(text, length);
  let count = length - 1;
  for (let index = 0; index < count; index++) set<u64>(pending, index, load<u64>(text + index - 6));
  let sums = i32x4.splat(0);
  for (let order = LONGEST_GRAM; order > 0; order--) {
    const shift = (64 - 8 * order) as u64;
    let missed = 0;
    for (let index = 0; index < count; index++) {
      const lastEight = get<u64>(pending, index);
      const slot = find(lastEight >> shift);
      sums = i32x4.add(sums, widen(i32x4.splat(slot as i32)));
      store<u64>(at<u64>(pending, missed), lastEight);
      missed += (slot === 0) as i32;
    }
    count = missed;
  }
  const unknownCosts = widen(v128.load32_zero(costs));
  v128.store(totals, i32x4.add(sums, i32x4.mul(unknownCosts, i32x4.splat(count))));
}

/** The first four bytes, a lane each. */
function widen(bytes: v128): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(bytes));
}
