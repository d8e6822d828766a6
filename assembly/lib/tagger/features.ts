// The features of a word, after Owoputi et al. 2013. Each is one number, its template above its value, so no two
// features share a key:
//
//   the suffix "ing":   [ SUFFIX: 6 bits ] [ 0 0 g n i: five bits a letter ]
//
// A "wide" feature also has weights for the tags of the words beside its own; a "narrow" one has not.

import { isDigit } from '../letters';
import { at, get, set } from '../memory';
import { prefetch } from '../prefetch';
import { groupingCount, groupOf, lookUp, MOST_GROUPINGS, offsetsAt, route, traitsAt } from './dictionary';
import { idIn, LONGEST_WORD, VECTOR_BYTES, WordIndex } from './word-index';

export const MOST_TRAITS = 16;
/** With no more features than this, a word's 8-bit weights add up within 16 bits. */
const MOST_KEYS = MOST_GROUPINGS * MOST_TRAITS + 32;

const VALUE_BITS = 25;
// Models store these numbers. The templates before PREFIX are wide.
const BOUNDARY = 1;
const IDENTITY = 2;
const KIND = 3;
const CASE = 4;
const SHORT_SUFFIX = 5;
const ROUTE = 6;
const TRAIT = 7;
const PREFIX = TRAIT + MOST_GROUPINGS;
const SUFFIX = PREFIX + 1;
const SHAPE = PREFIX + 2;
const FIRST_BYTE = PREFIX + 3;
const LAST_BYTE = PREFIX + 4;
const LENGTH = PREFIX + 5;
const CONTAINS = PREFIX + 6;
const CASED_GROUP = PREFIX + 7;

/** The scanner's kind for a plain word. */
const WORD_KIND = 0;
const LETTER_BITS = 5;
const LONGEST_PREFIX = 3;
const LONGEST_SUFFIX = 4;
const LONGEST_SHORT_SUFFIX = 2;
const LONGEST_LENGTH = 12;

const UPPER_SHAPE = 1;
const LOWER_SHAPE = 2;
const DIGIT_SHAPE = 3;
const APOSTROPHE_SHAPE = 4;
const HYPHEN_SHAPE = 5;
const SIGN_SHAPE = 6;
const FOREIGN_SHAPE = 7;
const SHAPE_BITS = 3;
const FULL_SHAPE = 1 << (4 * SHAPE_BITS);

const UNCASED = 0;
const CAPITALISED = 1;
const ALL_CAPITALS = 2;
const MIXED_CASE = 3;
const CASE_BITS = 2;

const APOSTROPHE = 0x27;
const HYPHEN = 0x2d;
const UPPER_A = 0x41;
const CASE_BIT = 0x20;
const ALPHABET = 26;

/** The words of the tagged corpus, in lower case. */
export const vocabulary = changetype<WordIndex>(memory.data(offsetof<WordIndex>(), 8));
/** The last word's features, the wide ones first. */
export const keys = memory.data(4 * MOST_KEYS, 4);
export let keyCount = 0;
export let wideCount = 0;

/** The first five runs of like characters: `McCain's` is `XxXx'`. */
let shape = 0;
/** A bit for each shape of character in the word. */
let shapesSeen = 0;

const lowered = memory.data(LONGEST_WORD + VECTOR_BYTES, VECTOR_BYTES);
const shapes = memory.data(256);
/** 1 to 26 for the letters, and 27 to 31 for the other shapes. */
const letterCodes = memory.data(256);
for (let byte = 0; byte < 256; byte++) {
  const shape = shapeOf(byte);
  set<u8>(shapes, byte, shape as u8);
  set<u8>(letterCodes, byte, (shape <= LOWER_SHAPE ? byte % CASE_BIT : ALPHABET + shape - LOWER_SHAPE) as u8);
}

function shapeOf(byte: i32): i32 {
  if ((((byte & ~CASE_BIT) - UPPER_A) as u32) < (ALPHABET as u32)) return byte & CASE_BIT ? LOWER_SHAPE : UPPER_SHAPE;
  if (isDigit(byte)) return DIGIT_SHAPE;
  if (byte === APOSTROPHE) return APOSTROPHE_SHAPE;
  if (byte === HYPHEN) return HYPHEN_SHAPE;
  return byte < 0x80 ? SIGN_SHAPE : FOREIGN_SHAPE;
}

export function isWide(key: i32): bool {
  return key >> VALUE_BITS < PREFIX;
}

function add(template: i32, value: i32): void {
  set<i32>(keys, keyCount++, (template << VALUE_BITS) | value);
}

/** Lists the one feature of the place before the first word and after the last. */
export function describeBoundary(): void {
  keyCount = 0;
  add(BOUNDARY, 0);
  wideCount = keyCount;
}

/** Lists the traits of one group, which are wide features of all its words. */
export function describeGroup(grouping: i32, group: i32): void {
  keyCount = 0;
  addTraits(grouping, group);
  wideCount = keyCount;
}

/** Lists a word's features in `keys`, for training and for tagging alike. Returns its dictionary entry, or -1. */
export function describe(word: usize, length: i32, kind: i32, withTraits: bool): i32 {
  keyCount = 0;
  lower(word, length);
  const home = vocabulary.homeOf(lowered, length);
  prefetch(home);
  const entry = lookUp(lowered, length);
  const identity = idIn(vocabulary.search(home, lowered, length));
  const letterCase = readShape(word, length);

  if (identity >= 0) add(IDENTITY, identity);
  add(KIND, kind);
  add(CASE, letterCase);
  add(ROUTE, (route << CASE_BITS) | letterCase);
  const shortSuffix = addAffixes(SHORT_SUFFIX, word + length - 1, -1, min(length, LONGEST_SHORT_SUFFIX), 0);
  if (withTraits && entry >= 0) {
    for (let grouping = 0; grouping < groupingCount; grouping++) addTraits(grouping, groupOf(entry, grouping));
  }
  wideCount = keyCount;

  addAffixes(PREFIX, word, 1, min(length, LONGEST_PREFIX), 0);
  const longerSuffixes = min(length, LONGEST_SUFFIX) - LONGEST_SHORT_SUFFIX;
  addAffixes(SUFFIX, word + length - 1 - LONGEST_SHORT_SUFFIX, -1, longerSuffixes, shortSuffix);
  add(LENGTH, min(length, LONGEST_LENGTH));
  add(SHAPE, shape);
  for (let others = shapesSeen & (-1 << DIGIT_SHAPE); others !== 0; others &= others - 1) add(CONTAINS, ctz(others));
  if (kind !== WORD_KIND && length > 0) {
    add(FIRST_BYTE, get<u8>(lowered, 0));
    add(LAST_BYTE, get<u8>(lowered, length - 1));
  }
  // A capital means much in a word that seldom has one. The first grouping holds that habit.
  if (entry >= 0 && groupingCount > 0) add(CASED_GROUP, (groupOf(entry, 0) << CASE_BITS) | letterCase);
  return entry;
}

function lower(word: usize, length: i32): void {
  for (let offset = 0; offset < length; offset += VECTOR_BYTES) {
    const bytes = v128.load(word + offset);
    const capitals = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(UPPER_A as i8)), i8x16.splat(ALPHABET as i8));
    v128.store(lowered + offset, v128.or(bytes, v128.and(capitals, i8x16.splat(CASE_BIT as i8))));
  }
}

/** Lengthens `start` by `count` letters, read from `first` on in steps of `step`, and adds each affix on the way. */
function addAffixes(template: i32, first: usize, step: i32, count: i32, start: i32): i32 {
  let affix = start;
  for (let index = 0; index < count; index++) {
    affix = (affix << LETTER_BITS) | get<u8>(letterCodes, get<u8>(first, index * step));
    add(template, affix);
  }
  return affix;
}

/** Sets `shape` and `shapesSeen`, and returns the word's case. */
function readShape(word: usize, length: i32): i32 {
  let runs = 0;
  let last = 0;
  let seen = 0;
  let capitals = 0;
  for (let position = 0; position < length; position++) {
    const next = get<u8>(shapes, get<u8>(word, position)) as i32;
    runs = select((runs << SHAPE_BITS) | next, runs, i32(next !== last) & i32(runs < FULL_SHAPE));
    capitals += i32(next === UPPER_SHAPE);
    seen |= 1 << next;
    last = next;
  }
  shape = runs;
  shapesSeen = seen;
  if (capitals === 0) return UNCASED;
  if (capitals === 1 && get<u8>(shapes, get<u8>(word, 0)) === UPPER_SHAPE) return CAPITALISED;
  return seen & (1 << LOWER_SHAPE) ? MIXED_CASE : ALL_CAPITALS;
}

function addTraits(grouping: i32, group: i32): void {
  const offsets = at<i32>(get<usize>(offsetsAt, grouping), group);
  const traits = get<usize>(traitsAt, grouping);
  for (let place = get<i32>(offsets, 0); place < get<i32>(offsets, 1); place++) {
    add(TRAIT + grouping, get<u16>(traits, place));
  }
}
