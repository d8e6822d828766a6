import { get, set } from '../memory';

/** The tagger reads no further into a word, which bounds the time and the cache's memory that one word can take. */
export const LONGEST_WORD = 64;
export const VECTOR_BYTES = 16;

const NEWLINE = 0x0a;
const SLOT_BYTES = 8;
const LENGTH_BITS = 7;
const LENGTH_MASK = (1 << LENGTH_BITS) - 1;
const MULTIPLIER: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;

/** Keeps the first `length` bytes of the vector at `address`, and makes the others 0. */
function headAt(address: usize, length: i32): v128 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(v128.load(address), i8x16.lt_s(places, i8x16.splat(length as i8)));
}

function isSame(first: usize, second: usize, length: i32): bool {
  let offset = 0;
  let difference = i8x16.splat(0);
  do {
    const rest = length - offset;
    difference = v128.or(difference, v128.xor(headAt(first + offset, rest), headAt(second + offset, rest)));
    offset += VECTOR_BYTES;
  } while (offset < length);
  return !v128.any_true(difference);
}

/**
 * Numbers words, and finds them by their bytes, exactly. Open addressing, over slots that point at the spellings:
 *
 *   [ (id + 1) << 7 | length ] [ address of the spelling ]      an empty slot starts with 0
 */
@unmanaged
export class WordIndex {
  size: i32 = 0;
  private slots: usize = 0;
  private slotMask: usize = 0;
  private seed: u64 = 0;

  /** The host gives it at least twice as many slots as words, and a power of two. */
  configure(slots: usize, slotCount: i32, seed: i32): void {
    this.slots = slots;
    this.slotMask = (slotCount - 1) * SLOT_BYTES;
    this.seed = (seed as u64) * MULTIPLIER;
  }

  /** The slot at which the search for a word starts. */
  homeOf(word: usize, length: i32): usize {
    let hash = this.seed;
    let offset = 0;
    do {
      const head = headAt(word + offset, length - offset);
      hash = (hash ^ i64x2.extract_lane(head, 0)) * MULTIPLIER;
      hash = (rotl<u64>(hash, 32) ^ i64x2.extract_lane(head, 1)) * MULTIPLIER;
      offset += VECTOR_BYTES;
    } while (offset < length);
    return this.slots + (((hash >>> 35) as usize) & this.slotMask);
  }

  /** The slot that holds the word, or else the empty one where it belongs. */
  search(home: usize, word: usize, length: i32): usize {
    let place = home - this.slots;
    while (true) {
      const slot = this.slots + place;
      const entry = get<i32>(slot, 0);
      if (entry === 0 || ((entry & LENGTH_MASK) === length && isSame(word, spellingIn(slot), length))) return slot;
      place = (place + SLOT_BYTES) & this.slotMask;
    }
  }

  /** Gives the next id to a word whose bytes will stay where they are. `slot` is its empty slot. */
  private add(slot: usize, word: usize, length: i32): i32 {
    set<i32>(slot, 0, ((this.size + 1) << LENGTH_BITS) | length);
    set<usize>(slot, 1, word);
    return this.size++;
  }

  /** Numbers up to `count` words, each of which ends in a line break. Of repeats, the first is found. */
  addLines(lines: usize, byteLength: i32, count: i32): void {
    let word = lines;
    for (let end = lines; end < lines + byteLength && this.size < count; end++) {
      if (load<u8>(end) !== NEWLINE) continue;
      const length = min<i32>((end - word) as i32, LONGEST_WORD);
      const slot = this.search(this.homeOf(word, length), word, length);
      if (idIn(slot) < 0) this.add(slot, word, length);
      else this.size++;
      word = end + 1;
    }
  }
}

function spellingIn(slot: usize): usize {
  return get<usize>(slot, 1);
}

export function idIn(slot: usize): i32 {
  return (get<i32>(slot, 0) >>> LENGTH_BITS) - 1;
}
