// What is known of words apart from the tagged corpus. A grouping sorts the dictionary's words into groups, such as
// clusters or sets of possible tags, and each group has a few numbered traits.
import { isDigit } from '../letters';
import { at, get, set } from '../memory';
import { prefetch } from '../prefetch';
import { idIn, LONGEST_WORD, VECTOR_BYTES, WordIndex } from './word-index';

export const MOST_GROUPINGS = 8;

const HASH = 0x23;
const APOSTROPHE = 0x27;
const ZERO = 0x30;
const LOWER_S = 0x73;

// The bits of `route`.
const WITHOUT_HASH = 1;
const WITHOUT_POSSESSIVE = 2;
const SIMPLIFIED = 4;
const NOT_FOUND = 8;

export const dictionary = changetype<WordIndex>(memory.data(offsetof<WordIndex>(), 8));
/** For each grouping, the addresses of each word's group, of each group's offset in the traits, and of the traits. */
const groupsAt = memory.data(4 * MOST_GROUPINGS, 4);
export const offsetsAt = memory.data(4 * MOST_GROUPINGS, 4);
export const traitsAt = memory.data(4 * MOST_GROUPINGS, 4);
export let groupingCount = 0;
/** How `lookUp` came to the last word. */
export let route = 0;

const simplified = memory.data(LONGEST_WORD + VECTOR_BYTES, VECTOR_BYTES);

export function addGrouping(groups: usize, offsets: usize, traits: usize): void {
  set<usize>(groupsAt, groupingCount, groups);
  set<usize>(offsetsAt, groupingCount, offsets);
  set<usize>(traitsAt, groupingCount, traits);
  groupingCount++;
}

export function groupOf(entry: i32, grouping: i32): i32 {
  return get<u16>(get<usize>(groupsAt, grouping), entry);
}

/** The word's entry, or -1. Most words lie in their home slot, so its groups are fetched while its spelling is. */
function find(word: usize, length: i32): i32 {
  const home = dictionary.likelySlot(dictionary.homeOf(word, length), length);
  const likely = max(idIn(home), 0);
  for (let grouping = 0; grouping < groupingCount; grouping++)
    prefetch(at<u16>(get<usize>(groupsAt, grouping), likely));
  return idIn(dictionary.search(home, word, length));
}

/** The id of a word in lower case or, failing that, of a plainer form: `#sooo` is `so`, `zed's` is `zed`. Else -1. */
export function lookUp(word: usize, length: i32): i32 {
  route = 0;
  let id = find(word, length);
  if (id >= 0) return id;

  const start = i32(length > 1 && get<u8>(word, 0) === HASH);
  const possessive = length > 3 && get<u8>(word, length - 2) === APOSTROPHE && get<u8>(word, length - 1) === LOWER_S;
  const bareLength = length - start - (possessive ? 2 : 0);
  route = start * WITHOUT_HASH + i32(possessive) * WITHOUT_POSSESSIVE;
  if (route !== 0) id = find(word + start, bareLength);
  if (id >= 0) return id;

  id = findSimplified(word + start, bareLength, 2);
  if (id < 0) id = findSimplified(word + start, bareLength, 1);
  route |= id < 0 ? NOT_FOUND : SIMPLIFIED;
  return id;
}

/** Looks the word up with its digits as zeros and other runs of one character cut to `longestRun`, if that changes it. */
function findSimplified(word: usize, length: i32, longestRun: i32): i32 {
  let kept = 0;
  let digits = 0;
  let run = 0;
  let last = -1;
  for (let position = 0; position < length; position++) {
    const byte = get<u8>(word, position) as i32;
    const digit = isDigit(byte);
    run = select(run + 1, 1, byte === last);
    last = byte;
    set<u8>(simplified, kept, select(ZERO, byte, digit) as u8);
    kept += i32(digit) | i32(run <= longestRun);
    digits += i32(digit);
  }
  return kept < length || digits > 0 ? find(simplified, kept) : -1;
}
