import { get, set } from '../memory';

/** The tagger reads no further into a word, which bounds the time and the cache's memory that one word can take. */
export const LONGEST_WORD = 64;
export const VECTOR_BYTES = 16;

const NEWLINE = 0x0a;
const SLOT_BYTES = 8;
const LENGTH_BITS = 7;
const LENGTH_MASK = (1 << LENGTH_BITS) - 1;
const MULTIPLIER: u64 = ((0x9e3779b9 as u64) << 32) | 0x7f4a7c15;

/** `LONGEST_WORD` bytes of ones, then a vector of zeros. */
const masks = memory.data(LONGEST_WORD + VECTOR_BYTES, VECTOR_BYTES);
memory.fill(masks, 0xff, LONGEST_WORD);

/** Keeps the first `length` bytes of the vector at `address`, and makes the others 0. */
function headAt(address: usize, length: i32): v128 {
  return v128.and(v128.load(address), v128.load(masks + LONGEST_WORD - length));
}

export function isSame(first: usize, second: usize, length: i32): bool {
  let offset = 0;
  let difference = i8x16.splat(0);
  do {
    const rest = length - offset;
    difference = v128.or(difference, v128.xor(headAt(first + offset, rest), headAt(second + offset, rest)));
    offset += VECTOR_BYTES;
  } while (offset < length);
  return !v128.any_true(difference);
}

export function hashOf(word: usize, length: i32, seed: u64): u32 {
  let hash = seed;
  let offset = 0;
  do {
    const head = headAt(word + offset, length - offset);
    hash = (hash ^ i64x2.extract_lane(head, 0)) * MULTIPLIER;
    hash = (rotl<u64>(hash, 32) ^ i64x2.extract_lane(head, 1)) * MULTIPLIER;
    offset += VECTOR_BYTES;
  } while (offset < length);
  return (hash >>> 32) as u32;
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
    return this.slots + ((hashOf(word, length, this.seed) as usize) & this.slotMask);
  }

  /** The first slot from `home` on that is empty or holds a word of this length. It reads no spelling. */
  likelySlot(home: usize, length: i32): usize {
    let slot = home;
    // The lesser of the two is 0 for a match and for an empty slot, so one branch serves both.
    while (min<u32>(get<u32>(slot, 0), (get<u32>(slot, 0) & LENGTH_MASK) ^ length) !== 0) slot = this.after(slot);
    return slot;
  }

  private after(slot: usize): usize {
    return this.slots + ((slot - this.slots + SLOT_BYTES) & this.slotMask);
  }

  /** The slot that holds the word, or else the empty one where it belongs. */
  search(home: usize, word: usize, length: i32): usize {
    let slot = this.likelySlot(home, length);
    while (idIn(slot) >= 0 && !isSame(word, spellingIn(slot), length)) slot = this.likelySlot(this.after(slot), length);
    return slot;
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
