import { NEWLINE } from '../ascii.js';
import { PADDING } from '../bytes.js';
import { MAX_TEXT_LENGTH } from '../limits.js';
import type { Tokens } from '../tokens.js';
import {
  chunkAt,
  HEAD_BYTES,
  IGNORE_CASE,
  keyWithTail,
  LENGTH_BITS,
  LENGTH_MASK,
  LONG,
  writeKey,
} from './word-keys.js';

/*
 * Look-ups wait for memory, so one slot of 16 bytes both finds and verifies a word. It holds the word's head, then its
 * entry: the id plus one, a flag and the length. An empty slot has no id.
 *
 *   "loving" with id 41:   [ l o v i ] [ n g 0 0 ] [ 0 0 0 0 ] [ 42 << 5 | CROWDED | 6 ]
 *
 * A word lies in the slot that its hash names, its home, or else in the next free one. The home is then marked as
 * crowded, so a search for a missing word mostly ends at once. A long word is hashed whole, and its tail is compared with
 * its spelling; it also marks the home of its head, where `findToken` looks first.
 */
const SLOT_SIZE = 4;
const ENTRY = 3;
const CROWDED = 1 << LENGTH_BITS;
const ID_SHIFT = LENGTH_BITS + 1;
const MOST_SLOTS_IN_USE = 0.6;

/** Four numbers for each token that `prefetch` has readied. Pages that no message reaches cost no memory. */
const keys = new Int32Array(4 * MAX_TEXT_LENGTH);
const sought = new Int32Array(4);
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
let scratch = new Uint8Array(256);
let scratchView = new DataView(scratch.buffer);

function homeOf(key: number, slotMask: number): number {
  return (key >> (LENGTH_BITS - 2)) & slotMask;
}

/** 0 if the slot holds a word with this head and length. */
function difference(
  slots: Int32Array,
  slot: number,
  first: number,
  second: number,
  third: number,
  length: number,
): number {
  const lengths = (slots[slot | ENTRY] & LENGTH_MASK) ^ length;
  return (slots[slot] ^ first) | (slots[slot | 1] ^ second) | (slots[slot | 2] ^ third) | lengths;
}

function encodeToScratch(word: string): number {
  if (3 * word.length + PADDING > scratch.length) {
    scratch = new Uint8Array(3 * word.length + PADDING);
    scratchView = new DataView(scratch.buffer);
  }
  return encoder.encodeInto(word, scratch).written;
}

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
  /** Word `id` and a line break lie from `offsets[id]` to `offsets[id + 1]` in `spellings`. */
  private offsets = new Int32Array(1);
  private spellings = new Uint8Array(1024);
  private spellingsView = new DataView(this.spellings.buffer);
  private readonly caseBits: number;

  constructor({ ignoreCase = false }: WordTableOptions = {}, capacity = 64) {
    this.caseBits = ignoreCase ? IGNORE_CASE : 0;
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
    return this.search(view, start, end, -1);
  }

  /**
   * Readies the tokens from `first` up to `end` for `findToken`, and starts to fetch their homes. That loop has no branch
   * on what it reads, so the processor waits for them all at once. The result only keeps the reads in.
   */
  prefetch(tokens: Tokens, first: number, end: number): number {
    const { slots, slotMask, caseBits } = this;
    for (let index = first; index < end; index++) {
      const start = tokens.start(index);
      writeKey(tokens.view, start, tokens.end(index) - start, caseBits, keys, index << 2);
    }
    let entries = 0;
    for (let index = first; index < end; index++) entries |= slots[homeOf(keys[(index << 2) | 3], slotMask)];
    return entries;
  }

  /** The id of a token that `prefetch` has readied, or -1. */
  findToken(tokens: Tokens, index: number): number {
    const { slots } = this;
    const at = index << 2;
    const length = keys[at | 3] & LENGTH_MASK;
    const home = homeOf(keys[at | 3], this.slotMask);
    const entry = slots[home | ENTRY];
    const differs = difference(slots, home, keys[at], keys[at | 1], keys[at | 2], length);
    if (differs === 0 && length < LONG) return (entry >> ID_SHIFT) - 1;
    return entry & CROWDED ? this.find(tokens.view, tokens.start(index), tokens.end(index)) | 0 : -1;
  }

  /** Like `find`, but a new word is added. */
  add(view: DataView, start: number, end: number): number {
    if (this.size + 1 >= this.offsets.length) this.reserve(2 * this.size + 1);
    const id = this.search(view, start, end, this.size);
    if (id < this.size) return id;
    let position = this.offsets[this.size];
    this.reserveBytes(position + end - start + 1);
    for (let source = start; source < end; source++) this.spellings[position++] = view.getUint8(source);
    this.spellings[position] = NEWLINE;
    this.offsets[this.size + 1] = position + 1;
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

  /** The word's id. If it has none, it is given a slot under `newId`, unless that is -1. */
  private search(view: DataView, start: number, end: number, newId: number): number {
    const { slots, slotMask, caseBits } = this;
    writeKey(view, start, end - start, caseBits, sought, 0);
    const first = sought[0];
    const second = sought[1];
    const third = sought[2];
    const key = sought[3];
    const length = key & LENGTH_MASK;
    const home = homeOf(length === LONG ? keyWithTail(key, view, start, end, caseBits) : key, slotMask);
    let slot = home;
    for (; slots[slot | ENTRY] >> ID_SHIFT !== 0; slot = (slot + SLOT_SIZE) & slotMask) {
      const id = (slots[slot | ENTRY] >> ID_SHIFT) - 1;
      const hasHead = difference(slots, slot, first, second, third, length) === 0;
      if (hasHead && (length < LONG || this.hasTail(id, view, start, end))) return id;
      if (newId < 0 && !(slots[home | ENTRY] & CROWDED)) return -1;
    }
    if (newId < 0) return -1;
    slots[slot] = first;
    slots[slot | 1] = second;
    slots[slot | 2] = third;
    slots[slot | ENTRY] |= ((newId + 1) << ID_SHIFT) | length;
    if (slot !== home) slots[home | ENTRY] |= CROWDED;
    if (length === LONG) slots[homeOf(key, slotMask) | ENTRY] |= CROWDED;
    return newId;
  }

  private hasTail(id: number, view: DataView, start: number, end: number): boolean {
    const shift = this.offsets[id] - start;
    if (this.offsets[id + 1] - 1 !== end + shift) return false;
    for (let position = start + HEAD_BYTES; position < end; position += 4) {
      const stored = chunkAt(this.spellingsView, position + shift, end + shift, this.caseBits);
      if (stored !== chunkAt(view, position, end, this.caseBits)) return false;
    }
    return true;
  }

  /** Makes room for `capacity` words, and gives each stored word a slot unless an earlier one is spelt the same. */
  private reserve(capacity: number): void {
    const offsets = new Int32Array(capacity + 1);
    offsets.set(this.offsets);
    this.offsets = offsets;
    this.slots = new Int32Array(SLOT_SIZE << Math.ceil(Math.log2((capacity + 1) / MOST_SLOTS_IN_USE)));
    this.slotMask = this.slots.length - SLOT_SIZE;
    for (let id = 0; id < this.size; id++) this.search(this.spellingsView, offsets[id], offsets[id + 1] - 1, id);
  }

  private reserveBytes(length: number): void {
    if (length + PADDING <= this.spellings.length) return;
    const spellings = new Uint8Array(Math.max(length + PADDING, 2 * this.spellings.length));
    spellings.set(this.spellings);
    this.spellings = spellings;
    this.spellingsView = new DataView(spellings.buffer);
  }
}
