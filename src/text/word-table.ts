import { NEWLINE } from './ascii.js';
import { MENTION } from './kinds.js';
import { PADDING, type Scanner } from './scanner.js';
import { MAX_SEGMENT_TOKENS } from './segments.js';

/*
 * A slot holds a word's number (its id + 1) above eight bits of its hash; an empty slot is 0. Each number has a head:
 * the word's first twelve bytes, padded with zeros, and its length.
 *
 *   "loving" with id 41:   slot [ 42 << 8 | tag ]   head 42 [ l o v i ] [ n g 0 0 ] [ 0 0 0 0 ] [ 6 ]
 *
 * Four comparisons verify nearly every word; only a longer word's tail is compared with the stored spelling. Look-ups
 * wait for memory, so slots are small, and the heads of the words that were added first lie together.
 */
const TAG_BITS = 8;
const TAG_MASK = (1 << TAG_BITS) - 1;
const HEAD_SIZE = 4;
const HEAD_BYTES = 12;

/** `MASKS[n + 8]` keeps the first `n` bytes of a number, for `n` from -8 to 12. */
const MASKS = Int32Array.from({ length: 21 }, (_, index) =>
  index >= 12 ? -1 : (1 << (8 * Math.max(index - 8, 0))) - 1,
);

/** Unknown to whoever writes the texts, so that they cannot pile words on one slot. Ids do not depend on it. */
const SEED = (Math.random() * 2 ** 30) | 0;

/** The head and the hash of the word that `slotOf` last looked for. */
const sought = new Int32Array(HEAD_SIZE);

/** The same for each token of a glance. */
const glanced = {
  firsts: new Int32Array(MAX_SEGMENT_TOKENS),
  seconds: new Int32Array(MAX_SEGMENT_TOKENS),
  thirds: new Int32Array(MAX_SEGMENT_TOKENS),
  lengths: new Int32Array(MAX_SEGMENT_TOKENS),
  hashes: new Int32Array(MAX_SEGMENT_TOKENS),
};

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
let scratch = new Uint8Array(256);
let scratchView = new DataView(scratch.buffer);

/** Lower-cases the ASCII letters among four bytes at once, if `caseBits` is 0x20202020; does nothing if it is 0. */
function fold(bytes: number, caseBits: number): number {
  const low = bytes & 0x7f7f7f7f;
  return bytes | (((((low + 0x3f3f3f3f) ^ (low + 0x25252525)) & ~bytes) >> 2) & caseBits);
}

/** Up to four bytes from `position`, stopping at `end`. */
function chunkAt(view: DataView, position: number, end: number, caseBits: number): number {
  return fold(view.getInt32(position, true) & MASKS[Math.min(end - position, 4) + 8], caseBits);
}

function mix(hash: number, bytes: number): number {
  const product = Math.imul(hash ^ bytes, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Bytes `offset` to `offset + 4` of a word's head, which has `length` bytes. */
function headAt(view: DataView, start: number, offset: number, length: number, caseBits: number): number {
  return fold(view.getInt32(start + offset, true) & MASKS[length + 8 - offset], caseBits);
}

function hashOfHead(first: number, second: number, third: number): number {
  return mix(mix(SEED, first) ^ Math.imul(third, 0x2545f491), second);
}

/** 0 if the word with this number has this head. */
function differenceFrom(
  heads: Int32Array,
  number: number,
  first: number,
  second: number,
  third: number,
  length: number,
): number {
  const head = (HEAD_SIZE * number) | 0;
  return (heads[head] ^ first) | (heads[head | 1] ^ second) | (heads[head | 2] ^ third) | (heads[head | 3] ^ length);
}

/** 0 if the slot's entry has the tag of this hash. */
function tagDifference(entry: number, hash: number): number {
  return (entry ^ (hash >> (32 - TAG_BITS))) & TAG_MASK;
}

function hashHeads({ view, starts, ends, kinds }: Scanner, first: number, count: number, caseBits: number): void {
  for (let index = 0; index < count; index++) {
    const start = starts[first + index];
    const length = (ends[first + index] - start) & ((kinds[first + index] - MENTION) >> 31);
    const spare = HEAD_BYTES - length;
    const head = HEAD_BYTES - (spare & ~(spare >> 31));
    const head0 = headAt(view, start, 0, head, caseBits);
    const head1 = headAt(view, start, 4, head, caseBits);
    const head2 = headAt(view, start, 8, head, caseBits);
    glanced.firsts[index] = head0;
    glanced.seconds[index] = head1;
    glanced.thirds[index] = head2;
    glanced.lengths[index] = length;
    glanced.hashes[index] = hashOfHead(head0, head1, head2);
  }
}

function encodeToScratch(word: string): number {
  if (3 * word.length + PADDING > scratch.length) {
    scratch = new Uint8Array(3 * word.length + PADDING);
    scratchView = new DataView(scratch.buffer);
  }
  return encoder.encodeInto(word, scratch).written;
}

/** See `WordTable.glance`. */
export const UNSURE = -2;

/** Joins words, none of which holds a line break, into the form in which model files keep them. */
export function packWords(words: readonly string[]): Uint8Array {
  return encoder.encode(words.map((word) => `${word}\n`).join(''));
}

/** Writes where each line starts, and where the last one ends, and returns their number. */
function findLines(packed: Uint8Array, offsets: Int32Array): number {
  let count = 0;
  for (let position = 0; position < packed.length; position++) {
    offsets[count + 1] = position + 1;
    count += ((packed[position] ^ NEWLINE) - 1) >>> 31;
  }
  return count;
}

export interface WordTableOptions {
  /** Treat ASCII letters alike in either case. */
  ignoreCase?: boolean;
}

/**
 * Gives words the ids 0, 1, 2… in the order in which they are added, and finds a word from its UTF-8 bytes without
 * making a string. Matches are exact: a hash collision never changes a result. Any view that is passed in must be
 * readable for `PADDING` bytes past `end`. The table grows without bound, so a cache must `clear` it when it is full.
 */
export class WordTable {
  size = 0;
  private slots = new Int32Array(0);
  private slotMask = 0;
  private heads = new Int32Array(0);
  /** Word `id` and a line break lie from `offsets[id]` to `offsets[id + 1]` in `spellings`. */
  private offsets = new Int32Array(1);
  private spellings = new Uint8Array(1024);
  private spellingsView = new DataView(this.spellings.buffer);
  private readonly caseBits: number;

  constructor({ ignoreCase = false }: WordTableOptions = {}, capacity = 64) {
    this.caseBits = ignoreCase ? 0x20202020 : 0;
    this.reserve(capacity);
  }

  /** The table of `packWords(words)`, in which `words[i]` has the id `i`. Of repeats, the first is found. */
  static unpack(packed: Uint8Array, options?: WordTableOptions): WordTable {
    const offsets = new Int32Array(packed.length + 2);
    const count = findLines(packed, offsets);
    const table = new WordTable(options, 0);
    table.reserveBytes(packed.length);
    table.spellings.set(packed);
    table.offsets = offsets.subarray(0, count + 1);
    table.size = count;
    table.reserve(count);
    return table;
  }

  static of(words: readonly string[], options?: WordTableOptions): WordTable {
    return WordTable.unpack(packWords(words), options);
  }

  /** The id of the word spelt from `start` up to `end`, or -1. */
  find(view: DataView, start: number, end: number): number {
    return (this.slots[this.slotOf(view, start, end)] >> TAG_BITS) - 1;
  }

  /**
   * Looks at one slot for each token of a segment, from `first` up to `end`, and writes to `ids` from 0 on: the token's id, -1 if
   * it is not in the table, or `UNSURE` if `find` must look further. Addresses (mentions, links) are looked up as the
   * empty word. Hashing, reading slots and comparing heads are loops of their own, short and free of branches, so that
   * the processor waits for all the tokens' memory at once.
   */
  glance(tokens: Scanner, first: number, end: number, ids: Int32Array): void {
    const { slots, slotMask, heads } = this;
    const count = end - first;
    hashHeads(tokens, first, count, this.caseBits);
    for (let index = 0; index < count; index++) ids[index] = slots[glanced.hashes[index] & slotMask];
    for (let index = 0; index < count; index++) {
      const entry = ids[index];
      const id = (entry >> TAG_BITS) - 1;
      const length = glanced.lengths[index];
      // Under another tag, number 0 is compared instead: it is in the cache, and is no word.
      const number = (entry >> TAG_BITS) & ((tagDifference(entry, glanced.hashes[index]) - 1) >> 31);
      const difference = differenceFrom(
        heads,
        number,
        glanced.firsts[index],
        glanced.seconds[index],
        glanced.thirds[index],
        length,
      );
      const isUnsure = (((difference | (0 - difference)) & ~id) | (HEAD_BYTES - length)) >> 31;
      ids[index] = (id & ~isUnsure) | (UNSURE & isUnsure);
    }
  }

  /** Like `find`, but a new word is added. */
  add(view: DataView, start: number, end: number): number {
    const known = this.find(view, start, end);
    if (known >= 0) return known;
    if (this.size + 1 >= this.offsets.length) this.reserve(2 * this.size + 1);
    let position = this.offsets[this.size];
    this.reserveBytes(position + end - start + 1);
    for (let source = start; source < end; source++) this.spellings[position++] = view.getUint8(source);
    this.spellings[position] = NEWLINE;
    this.offsets[this.size + 1] = position + 1;
    this.index(this.size);
    return this.size++;
  }

  findWord(word: string): number {
    const length = encodeToScratch(word);
    return this.find(scratchView, 0, length);
  }

  addWord(word: string): number {
    const length = encodeToScratch(word);
    return this.add(scratchView, 0, length);
  }

  /** The word with this id, spelt as it was added. */
  word(id: number): string {
    return decoder.decode(this.spellings.subarray(this.offsets[id], this.offsets[id + 1] - 1));
  }

  pack(): Uint8Array {
    return this.spellings.slice(0, this.offsets[this.size]);
  }

  clear(): void {
    this.slots.fill(0);
    this.size = 0;
  }

  /** The slot that holds the word, or else the empty one where it belongs. */
  private slotOf(view: DataView, start: number, end: number): number {
    const { slots, slotMask, heads, caseBits } = this;
    const length = end - start;
    const head = Math.min(length, HEAD_BYTES);
    const first = headAt(view, start, 0, head, caseBits);
    const second = headAt(view, start, 4, head, caseBits);
    const third = headAt(view, start, 8, head, caseBits);
    let hash = hashOfHead(first, second, third);
    if (length > HEAD_BYTES) hash = this.hashTail(hash, view, start, end);
    sought[0] = first;
    sought[1] = second;
    sought[2] = third;
    sought[3] = hash;
    for (let slot = hash & slotMask; ; slot = (slot + 1) & slotMask) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      const number = entry >> TAG_BITS;
      if (tagDifference(entry, hash) || differenceFrom(heads, number, first, second, third, length)) continue;
      if (length <= HEAD_BYTES || this.hasTail(number - 1, view, start, end)) return slot;
    }
  }

  private hashTail(headHash: number, view: DataView, start: number, end: number): number {
    let hash = headHash;
    for (let position = start + HEAD_BYTES; position < end; position += 4) {
      hash = mix(hash, chunkAt(view, position, end, this.caseBits));
    }
    return hash;
  }

  private hasTail(id: number, view: DataView, start: number, end: number): boolean {
    const shift = this.offsets[id] - start;
    for (let position = start + HEAD_BYTES; position < end; position += 4) {
      const stored = chunkAt(this.spellingsView, position + shift, end + shift, this.caseBits);
      if (stored !== chunkAt(view, position, end, this.caseBits)) return false;
    }
    return true;
  }

  /** Gives a slot to the stored word `id`, unless an earlier word is spelt the same. */
  private index(id: number): void {
    const start = this.offsets[id];
    const end = this.offsets[id + 1] - 1;
    const slot = this.slotOf(this.spellingsView, start, end);
    if (this.slots[slot] !== 0) return;
    const { heads } = this;
    const head = HEAD_SIZE * (id + 1);
    heads[head] = sought[0];
    heads[head + 1] = sought[1];
    heads[head + 2] = sought[2];
    heads[head + 3] = end - start;
    this.slots[slot] = ((id + 1) << TAG_BITS) | tagDifference(0, sought[3]);
  }

  /** Makes room for `capacity` words, with at most half of the slots in use. */
  private reserve(capacity: number): void {
    const offsets = new Int32Array(capacity + 1);
    offsets.set(this.offsets);
    this.offsets = offsets;
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity + 2)));
    this.heads = new Int32Array(HEAD_SIZE * (capacity + 1)).fill(-1, 0, HEAD_SIZE);
    this.slotMask = this.slots.length - 1;
    for (let id = 0; id < this.size; id++) this.index(id);
  }

  private reserveBytes(length: number): void {
    if (length + PADDING <= this.spellings.length) return;
    const spellings = new Uint8Array(Math.max(length + PADDING, 2 * this.spellings.length));
    spellings.set(this.spellings);
    this.spellings = spellings;
    this.spellingsView = new DataView(spellings.buffer);
  }
}
