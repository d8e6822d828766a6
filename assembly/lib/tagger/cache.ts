// Finds the lexemes of words that were met before, in the case in which they were written. A word's hash names a set of
// eight lexemes, and gives a 16-bit mark to tell them apart. The marks are few enough to stay in the processor's cache,
// and a lexeme holds the spelling that verifies it, so a message's words wait for memory once, all together.
import { at, get, set } from '../memory';
import { LONGEST_SPELLING, lexemeAt, prefetchLexeme, SPELLING, SPELLING_LENGTH } from './lexemes';
import { hashOf, isSame, VECTOR_BYTES } from './word-index';

const SETS = 1 << 13;
const WAYS = 8;
/** The cache has the lexemes below this. Way `w` of set `s` is number `w * SETS + s`, so the first words lie close. */
export const CACHED_WORDS = SETS * WAYS;
/** A word that finds its set full is only defined each time, so a text gains nothing by aiming at one. */
const SEED = 0;

/** A free way has the mark 0. */
const marks = memory.data(SETS * VECTOR_BYTES, VECTOR_BYTES);
/** How many words were new since the cache was emptied. */
let offered = 0;

function setOf(hash: u32): i32 {
  return (hash >>> (32 - ctz(SETS))) as i32;
}

function markOf(hash: u32): i16 {
  return (hash | 1) as i16;
}

/** The first way of the set that has this mark, or -1. */
function wayOf(setNumber: i32, mark: i16): i32 {
  const matches = i16x8.bitmask(i16x8.eq(v128.load(at<v128>(marks, setNumber)), i16x8.splat(mark)));
  return select(ctz(matches), -1, matches);
}

/** The only lexeme that can be the word's, or a negative number. */
function candidateOf(hash: u32): i32 {
  return wayOf(setOf(hash), markOf(hash)) * SETS + setOf(hash);
}

function spells(id: i32, word: usize, length: i32): bool {
  return id >= 0 && load<u8>(lexemeAt(id), SPELLING_LENGTH) === length && isSame(word, lexemeAt(id) + SPELLING, length);
}

/** The word's lexeme, or -1. */
export function findWord(word: usize, length: i32): i32 {
  const id = candidateOf(hashOf(word, length, SEED));
  return spells(id, word, length) ? id : -1;
}

/**
 * Finds the words whose id is -1; word `i` lies in `bytes` from `offsets[i]` up to `offsets[i + 1]`. Other ids must lie
 * past the cache's, and stay. Lists the words that it did not find in `unknown`, and returns their number.
 */
export function findWords(bytes: usize, offsets: usize, count: i32, ids: usize, unknown: usize): i32 {
  if (offered >= CACHED_WORDS) {
    memory.fill(marks, 0, SETS * VECTOR_BYTES);
    offered = 0;
  }
  const hashes = unknown;
  for (let index = 0; index < count; index++) {
    const start = get<i32>(offsets, index);
    set<u32>(hashes, index, hashOf(bytes + start, get<i32>(offsets, index + 1) - start, SEED));
  }
  for (let index = 0; index < count; index++) {
    set<i32>(ids, index, max(get<i32>(ids, index), candidateOf(get<u32>(hashes, index))));
  }
  for (let index = 0; index < count; index++) prefetchLexeme(max(get<i32>(ids, index), 0));
  let unknownCount = 0;
  for (let index = 0; index < count; index++) {
    const start = get<i32>(offsets, index);
    const id = get<i32>(ids, index);
    if (id < CACHED_WORDS && !spells(id, bytes + start, get<i32>(offsets, index + 1) - start)) {
      set<i32>(unknown, unknownCount++, index);
    }
  }
  return unknownCount;
}

/** Gives a new word a lexeme, which is still to be defined. Returns -1 if the word is too long or its set is full. */
export function addWord(word: usize, length: i32): i32 {
  offered++;
  const hash = hashOf(word, length, SEED);
  const way = wayOf(setOf(hash), 0);
  if (way < 0 || length > LONGEST_SPELLING) return -1;
  set<i16>(at<v128>(marks, setOf(hash)), way, markOf(hash));
  const id = way * SETS + setOf(hash);
  store<u8>(lexemeAt(id), length, SPELLING_LENGTH);
  v128.store(lexemeAt(id), v128.load(word), SPELLING);
  v128.store(lexemeAt(id), v128.load(word, VECTOR_BYTES), SPELLING + VECTOR_BYTES);
  return id;
}
