/*
 * Finds a word's id, which is its rank by frequency, in any case of its ASCII letters. The upper half of a 64-bit hash
 * names the word's bucket, and the lower half stands for its spelling there:
 *
 *   [ fingerprint × 4 ][ id + 1 × 4 ]
 *
 * Slots fill from the left, and a full bucket overflows into the next. The hash is fixed, so the one unknown word in a
 * billion that passes for a known one does so everywhere.
 */
import { get } from '../memory';

export const BUCKET_BYTES = 32;
/** With this many words to a bucket, one in five is full. */
export const WORDS_IN_BUCKET: f64 = 2.4;
/** How far a word may lie from its own bucket. Only words that were made to collide get near this. */
export const MOST_OVERFLOWS = 64;

const SEED = 1;
const IDS = 16;
const LAST_ID = 28;
const NEWLINE: i8 = 10;

/** A piece is a word that a run of letters may hold. */
export const LONGEST_PIECE = 13;
/** By length: how frequent a piece must be, as its id. Short words are everywhere. */
const PIECE_LIMITS = memory.data<u32>([0, 20, 150, 2500, 8000, 25_000]);
const LAST_LIMIT = 5;
/** One bit for each piece, by its hash. It spares most look-ups in a run, each of which would wait for memory. */
const FILTER_BYTES = 32_768;
const pieceFilter = memory.data(FILTER_BYTES);

let buckets: usize;
let bucketCount: u64;

/** The first `n` bytes are kept by the vector that starts `n` bytes before the middle. */
const MASKS = memory.data<i32>([-1, -1, -1, -1, 0, 0, 0, 0]);

/** Up to sixteen bytes, in lower case, and then zeros. */
export function lowerChunk(start: usize, length: usize): v128 {
  const bytes = v128.and(v128.load(start), v128.load(MASKS + 16 - min(length, 16)));
  const capitals = v128.and(i8x16.gt_s(bytes, i8x16.splat(0x40)), i8x16.lt_s(bytes, i8x16.splat(0x5b)));
  return v128.or(bytes, v128.and(capitals, i8x16.splat(0x20)));
}

function mixChunk(hash: u64, chunk: v128): u64 {
  return mix(mix(hash ^ i64x2.extract_lane(chunk, 0)) ^ i64x2.extract_lane(chunk, 1));
}

function mix(bits: u64): u64 {
  const product = bits * (((0x9e3779b9 as u64) << 32) | 0x7f4a7c15);
  return product ^ (product >> 32);
}

/** `head` is the word's first chunk. */
export function hashFrom(head: v128, start: usize, length: usize): u64 {
  const hash = mixChunk(SEED, head);
  return length > 16 ? mixTail(hash, start, length) : hash;
}

function mixTail(headHash: u64, start: usize, length: usize): u64 {
  let hash = headHash;
  for (let done: usize = 16; done < length; done += 16) hash = mixChunk(hash, lowerChunk(start + done, length - done));
  return hash;
}

function hashOf(start: usize, end: usize): u64 {
  return inline.always(hashFrom(lowerChunk(start, end - start), start, end - start));
}

export function bucketOf(hash: u64): usize {
  return buckets + ((((hash >> 32) * bucketCount) >> 32) as usize) * BUCKET_BYTES;
}

/** The word's id if it lies in this bucket, or else -1. There is no branch. */
export function idIn(bucket: usize, hash: u64): i32 {
  const matches = i32x4.bitmask(i32x4.eq(v128.load(bucket), i32x4.splat(hash as i32)));
  return select(get<i32>(bucket + IDS, ctz(matches) & 3), 0, matches) - 1;
}

export function isFull(bucket: usize): bool {
  return load<i32>(bucket, LAST_ID) !== 0;
}

export function idOfHash(hash: u64): i32 {
  let bucket = bucketOf(hash);
  const furthest = bucket + MOST_OVERFLOWS * BUCKET_BYTES;
  while (idIn(bucket, hash) < 0 && isFull(bucket) && bucket < furthest) bucket += BUCKET_BYTES;
  return idIn(bucket, hash);
}

/** The id of the word spelt from `start` up to `end`, or -1. */
export function idOf(start: usize, end: usize): i32 {
  return idOfHash(hashOf(start, end));
}

function isPiece(id: i32, length: i32): bool {
  return (id as u32) < get<u32>(PIECE_LIMITS, min(length, LAST_LIMIT));
}

function filterByteOf(hash: u64): usize {
  return pieceFilter + (((hash as usize) >> 3) & (FILTER_BYTES - 1));
}

function filterBitOf(hash: u64): u32 {
  return 1 << ((hash as u32) & 7);
}

/** Like `idOf`, but only a piece is found. */
export function idOfPiece(start: usize, length: i32): i32 {
  const hash = mixChunk(SEED, lowerChunk(start, length));
  const id = load<u8>(filterByteOf(hash)) & filterBitOf(hash) ? idOfHash(hash) : -1;
  return isPiece(id, length) ? id : -1;
}

/** Whether the word has a place. Of repeats, the first is found. */
function insert(start: usize, length: i32, id: i32): bool {
  const hash = inline.always(hashFrom(lowerChunk(start, length), start, length));
  if (isPiece(id, length)) store<u8>(filterByteOf(hash), load<u8>(filterByteOf(hash)) | filterBitOf(hash));
  let bucket = bucketOf(hash);
  const furthest = bucket + MOST_OVERFLOWS * BUCKET_BYTES;
  for (; isFull(bucket); bucket += BUCKET_BYTES) if (bucket === furthest) return false;
  const slot = bucket + 4 * ctz(i32x4.bitmask(i32x4.eq(v128.load(bucket, IDS), i32x4.splat(0))));
  store<i32>(slot, hash as i32);
  store<i32>(slot, id + 1, IDS);
  return true;
}

/**
 * Fills `count` empty buckets, which `MOST_OVERFLOWS` more follow, with the words from `words` up to `end`, each before a
 * line break. Zeros follow them. Returns how many words there are, or -1 if one has no place.
 */
export function bindVocabulary(bucketsAt: usize, count: i32, words: usize, end: usize): i32 {
  buckets = bucketsAt;
  bucketCount = count;
  let id = 0;
  let start = words;
  for (let chunk = words; chunk < end; chunk += 16) {
    let breaks = i8x16.bitmask(i8x16.eq(v128.load(chunk), i8x16.splat(NEWLINE)));
    for (; breaks !== 0; breaks &= breaks - 1) {
      const stop = chunk + ctz(breaks);
      if (!insert(start, (stop - start) as i32, id++)) return -1;
      start = stop + 1;
    }
  }
  return id;
}
