// The part-of-speech tagger. `define` sums the weights of a new word's features into a lexeme.
// A decoder then turns a message's lexemes into tags.
import { get, set } from './lib/memory';
import { addWord, findWord } from './lib/tagger/cache';
import { addGrouping, dictionary, groupingCount, groupOf, MOST_GROUPINGS } from './lib/tagger/dictionary';
import {
  describe,
  describeBoundary,
  describeGroup,
  keyCount,
  keys,
  vocabulary,
  wideCount,
} from './lib/tagger/features';
import { addLexeme, fold } from './lib/tagger/lexemes';

export { CACHED_WORDS, findWords } from './lib/tagger/cache';
export { configureDecoders, greedy, viterbi } from './lib/tagger/decoders';
export { MOST_GROUPINGS } from './lib/tagger/dictionary';
export { MOST_TRAITS } from './lib/tagger/features';
export { configureLexemes, ROLE_COUNT, ROW_LANES, TAG_COUNT, unpack } from './lib/tagger/lexemes';
export { LONGEST_WORD } from './lib/tagger/word-index';

/** For each grouping, the lexeme of its first group. */
const groupLexemes = memory.data(4 * MOST_GROUPINGS, 4);

export function indexDictionary(slots: usize, slotCount: i32, seed: i32, lines: usize, bytes: i32, count: i32): void {
  dictionary.configure(slots, slotCount, seed);
  dictionary.addLines(lines, bytes, count);
}

export function indexVocabulary(slots: usize, slotCount: i32, seed: i32, lines: usize, bytes: i32, count: i32): void {
  vocabulary.configure(slots, slotCount, seed);
  vocabulary.addLines(lines, bytes, count);
}

/** Adds a grouping, and sums each of its `count` groups' traits once, into the lexemes from `firstId` on. */
export function defineGroups(groups: usize, offsets: usize, traits: usize, count: i32, firstId: i32): void {
  const grouping = groupingCount;
  addGrouping(groups, offsets, traits);
  set<i32>(groupLexemes, grouping, firstId);
  for (let group = 0; group < count; group++) {
    describeGroup(grouping, group);
    fold(firstId + group);
  }
}

/** Lists the features of the word, or of the boundary if `length` is negative, and returns their number. */
export function listFeatures(word: usize, length: i32, kind: i32): i32 {
  if (length < 0) describeBoundary();
  else describe(word, length, kind, true);
  return keyCount;
}

export function listedKey(index: i32): i32 {
  return get<i32>(keys, index);
}

export function listedWideKeys(): i32 {
  return wideCount;
}

export function define(id: i32, word: usize, length: i32, kind: i32): void {
  let entry = -1;
  if (length < 0) describeBoundary();
  else entry = describe(word, length, kind, false);
  fold(id);
  if (entry < 0) return;
  for (let grouping = 0; grouping < groupingCount; grouping++) {
    addLexeme(id, get<i32>(groupLexemes, grouping) + groupOf(entry, grouping));
  }
}

/** The lexeme of a word that `findWords` did not find. If the cache has no room for it, that is `spareId`. */
export function learn(word: usize, length: i32, kind: i32, spareId: i32): i32 {
  const earlier = findWord(word, length);
  if (earlier >= 0) return earlier;
  const added = addWord(word, length);
  const id = added < 0 ? spareId : added;
  define(id, word, length, kind);
  return id;
}
