// The part-of-speech tagger. The host writes a message's words into rows; `recall` finds the lexemes of those that were
// seen before, `learn` makes the others', and a decoder turns the lexemes into tags.
import { get, set } from './lib/memory';
import { dictionary } from './lib/tagger/dictionary';
import { describe, describeBoundary, keyCount, keys, vocabulary, wideCount } from './lib/tagger/features';
import { fold, prefetchLexeme } from './lib/tagger/lexemes';
import { prefetch } from './lib/tagger/prefetch';
import { idIn, LONGEST_WORD, spellingIn, VECTOR_BYTES, WordIndex } from './lib/tagger/word-index';

export { configureDecoders, greedy, viterbi } from './lib/tagger/decoders';
export { addGrouping } from './lib/tagger/dictionary';
export { configureLexemes, unpack } from './lib/tagger/lexemes';

const WORD_ROW_BYTES = LONGEST_WORD + VECTOR_BYTES;
/** In `ids`, a word that `recall` is to look for. It stays if the word is new. */
const UNKNOWN = -1;

let words: usize = 0;
let lengths: usize = 0;
let ids: usize = 0;
/** Scratch: each row's first slot in the cache. */
let homes: usize = 0;

/** The words that have lexemes, in the case in which they were written. */
const cache = changetype<WordIndex>(memory.data(offsetof<WordIndex>(), 8));
let cacheCapacity = 0;
let cacheSpellings: usize = 0;
let cacheEnd: usize = 0;

export function configureWords(wordsAt: usize, lengthsAt: usize, idsAt: usize, homesAt: usize): void {
  words = wordsAt;
  lengths = lengthsAt;
  ids = idsAt;
  homes = homesAt;
}

export function configureCache(slots: usize, slotCount: i32, seed: i32, spellings: usize, capacity: i32): void {
  cache.configure(slots, slotCount, seed);
  cacheCapacity = capacity;
  cacheSpellings = spellings;
  cacheEnd = spellings;
}

export function indexDictionary(slots: usize, slotCount: i32, seed: i32, lines: usize, bytes: i32, count: i32): void {
  dictionary.configure(slots, slotCount, seed);
  dictionary.addLines(lines, bytes, count);
}

export function indexVocabulary(slots: usize, slotCount: i32, seed: i32, lines: usize, bytes: i32, count: i32): void {
  vocabulary.configure(slots, slotCount, seed);
  vocabulary.addLines(lines, bytes, count);
}

/** Lists the features of the word in `row`, or of the boundary if `row` is negative, and returns their number. */
export function listFeatures(row: i32, kind: i32): i32 {
  if (row < 0) describeBoundary();
  else describe(words + row * WORD_ROW_BYTES, get<u8>(lengths, row), kind);
  return keyCount;
}

export function listedKey(index: i32): i32 {
  return get<i32>(keys, index);
}

export function listedWideKeys(): i32 {
  return wideCount;
}

export function define(id: i32, row: i32, kind: i32): void {
  listFeatures(row, kind);
  fold(id);
}

/** Also starts to fetch what `recall` and the decoders will read. */
function findHomes(count: i32): void {
  for (let row = 0; row < count; row++) {
    set<usize>(homes, row, cache.homeOf(words + row * WORD_ROW_BYTES, get<u8>(lengths, row)));
  }
  for (let row = 0; row < count; row++) prefetch(get<usize>(homes, row));
  // Most words are in their home slot.
  for (let row = 0; row < count; row++) {
    prefetch(spellingIn(get<usize>(homes, row)));
    prefetchLexeme(max(idIn(get<usize>(homes, row)), 0));
  }
}

/** Looks up the first `count` rows, and sees to it that the cache has room for all. Returns how many are new. */
export function recall(count: i32): i32 {
  if (cache.size + count > cacheCapacity) {
    cache.clear();
    cacheEnd = cacheSpellings;
  }
  findHomes(count);
  let missing = 0;
  for (let row = 0; row < count; row++) {
    if (get<i32>(ids, row) !== UNKNOWN) continue;
    const id = idIn(cache.search(get<usize>(homes, row), words + row * WORD_ROW_BYTES, get<u8>(lengths, row)));
    set<i32>(ids, row, id);
    missing += i32(id === UNKNOWN);
  }
  return missing;
}

/** Gives a lexeme to a word that `recall` did not find, unless an earlier row of the message has since got it one. */
export function learn(row: i32, kind: i32): i32 {
  const word = words + row * WORD_ROW_BYTES;
  const length = get<u8>(lengths, row) as i32;
  const slot = cache.slotOf(word, length);
  if (idIn(slot) !== UNKNOWN) return idIn(slot);
  for (let offset = 0; offset < length; offset += VECTOR_BYTES) v128.store(cacheEnd + offset, v128.load(word + offset));
  const id = cache.add(slot, cacheEnd, length);
  cacheEnd += length;
  define(id, row, kind);
  return id;
}
