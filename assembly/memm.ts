// The part-of-speech tagger. The host writes a new word to `word`, and `define` sums its features' weights into a lexeme.
// A decoder then turns a message's lexemes into tags.
import { get, set } from './lib/memory';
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

export { configureDecoders, greedy, viterbi } from './lib/tagger/decoders';
export { MOST_GROUPINGS } from './lib/tagger/dictionary';
export { MOST_TRAITS } from './lib/tagger/features';
export { configureLexemes, ROLE_COUNT, ROW_LANES, TAG_COUNT, unpack } from './lib/tagger/lexemes';
export { LONGEST_WORD } from './lib/tagger/word-index';

let word: usize = 0;
/** For each grouping, the lexeme of its first group. */
const groupLexemes = memory.data(4 * MOST_GROUPINGS, 4);

export function configureWord(wordAt: usize): void {
  word = wordAt;
}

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
export function listFeatures(length: i32, kind: i32): i32 {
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

export function define(id: i32, length: i32, kind: i32): void {
  let entry = -1;
  if (length < 0) describeBoundary();
  else entry = describe(word, length, kind, false);
  fold(id);
  if (entry < 0) return;
  for (let grouping = 0; grouping < groupingCount; grouping++) {
    addLexeme(id, get<i32>(groupLexemes, grouping) + groupOf(entry, grouping));
  }
}
