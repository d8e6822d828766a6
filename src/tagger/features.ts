/*
 * The features of a word, after Owoputi et al. 2013. Each is one number, its template above its value, so no string is
 * made and no two features share a key:
 *
 *   the suffix "ing":   [ SUFFIX: 6 bits ] [ 0 0 g n i: five bits a letter ]
 */
import type { PartsReader } from '../base/parts.js';
import { APOSTROPHE, HYPHEN } from '../text/ascii.js';
import { BYTE_CLASSES, DIGIT, isUpperByte, LETTER, lowerByte } from '../text/characters.js';
import { WORD } from '../text/kinds.js';
import { WordTable } from '../text/word-table.js';
import { Dictionary, MOST_GROUPINGS } from './dictionary.js';
import { type Spelling, STAND_INS } from './spelling.js';

const VALUE_BITS = 25;

// Models store these numbers. The templates up to PREFIX also speak about the neighbours' tags.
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

const LETTER_BITS = 5;
const LONGEST_PREFIX = 4;
const LONGEST_SUFFIX = 5;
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

function shapeOf(byte: number): number {
  if (BYTE_CLASSES[byte] === LETTER) return isUpperByte(byte) ? UPPER_SHAPE : LOWER_SHAPE;
  if (BYTE_CLASSES[byte] === DIGIT) return DIGIT_SHAPE;
  if (byte === APOSTROPHE) return APOSTROPHE_SHAPE;
  if (byte === HYPHEN) return HYPHEN_SHAPE;
  return byte < 0x80 ? SIGN_SHAPE : FOREIGN_SHAPE;
}

const SHAPES = Uint8Array.from({ length: 256 }, (_, byte) => shapeOf(byte));
/** 1 to 26 for the letters, and 27 to 31 for the other shapes. */
const LETTER_CODES = SHAPES.map((shape, byte) => (shape <= LOWER_SHAPE ? byte & 0x1f : 27 + shape - DIGIT_SHAPE));

function keyOf(template: number, value: number): number {
  return (template << VALUE_BITS) | value;
}

/** The one feature of the place before the first word and after the last. */
export const BOUNDARY_KEY = keyOf(BOUNDARY, 0);

/** Whether a feature has weights for the tags of the words beside its own. */
export function concernsNeighbours(key: number): boolean {
  return key >> VALUE_BITS < PREFIX;
}

/** Lists words' features, for training and for tagging alike. */
export class FeatureExtractor {
  private readonly dictionary: Dictionary;
  /** The words of the tagged corpus. */
  private readonly vocabulary: WordTable;
  private count = 0;

  /** @param keys where `extract` writes; it has room for `MOST_WORD_FEATURES`. */
  constructor(
    parts: PartsReader,
    private readonly keys: Int32Array,
  ) {
    this.dictionary = new Dictionary(parts.section('dictionary'));
    this.vocabulary = WordTable.unpack(parts.array('vocabulary', Uint8Array), { ignoreCase: true });
  }

  /** Writes the word's keys and returns their number. A word that has a stand-in is replaced by it. */
  extract(word: Spelling, kind = word.kind()): number {
    const standIn = kind === WORD ? undefined : STAND_INS.get(kind);
    if (standIn) return this.describe(word.read(standIn), word.kind());
    return this.describe(word, kind);
  }

  private describe(word: Spelling, kind: number): number {
    this.count = 0;
    this.add(KIND, kind);
    this.add(LENGTH, Math.min(word.length, LONGEST_LENGTH));
    const identity = this.vocabulary.find(word.view, 0, word.length);
    if (identity >= 0) this.add(IDENTITY, identity);
    if (kind !== WORD && word.length > 0) {
      this.add(FIRST_BYTE, lowerByte(word.bytes[0]));
      this.add(LAST_BYTE, lowerByte(word.bytes[word.length - 1]));
    }
    this.addAffixes(word);
    this.addTraits(word, this.addShape(word));
    return this.count;
  }

  private addAffixes({ bytes, length }: Spelling): void {
    let prefix = 0;
    let suffix = 0;
    for (let size = 1; size <= Math.min(length, LONGEST_SUFFIX); size++) {
      prefix = (prefix << LETTER_BITS) | LETTER_CODES[bytes[size - 1]];
      suffix = (suffix << LETTER_BITS) | LETTER_CODES[bytes[length - size]];
      if (size <= LONGEST_PREFIX) this.add(PREFIX, prefix);
      this.add(size <= LONGEST_SHORT_SUFFIX ? SHORT_SUFFIX : SUFFIX, suffix);
    }
  }

  /** Adds the shape, in which `McCain's` is `XxXx'`, and returns the word's case. */
  private addShape({ bytes, length }: Spelling): number {
    let shape = 0;
    let last = 0;
    let seen = 0;
    let capitals = 0;
    for (let position = 0; position < length; position++) {
      const next = SHAPES[bytes[position]];
      if (next !== last && shape < FULL_SHAPE) shape = (shape << SHAPE_BITS) | next;
      if (next === UPPER_SHAPE) capitals++;
      seen |= 1 << next;
      last = next;
    }
    this.add(SHAPE, shape);
    for (let each = DIGIT_SHAPE; seen >> each; each++) {
      if (seen & (1 << each)) this.add(CONTAINS, each);
    }
    let letterCase = MIXED_CASE;
    if (capitals === 0) letterCase = UNCASED;
    else if (capitals === 1 && isUpperByte(bytes[0])) letterCase = CAPITALISED;
    else if (!(seen & (1 << LOWER_SHAPE))) letterCase = ALL_CAPITALS;
    this.add(CASE, letterCase);
    return letterCase;
  }

  private addTraits(word: Spelling, letterCase: number): void {
    const { dictionary } = this;
    const id = dictionary.find(word);
    this.add(ROUTE, (dictionary.route << CASE_BITS) | letterCase);
    if (id < 0) return;
    for (let index = 0; index < dictionary.groupings.length; index++) {
      const { groups, offsets, traits } = dictionary.groupings[index];
      const group = groups[id];
      for (let entry = offsets[group]; entry < offsets[group + 1]; entry++) this.add(TRAIT + index, traits[entry]);
    }
    // A capital means much in a word that seldom has one. The first grouping holds that habit.
    if (dictionary.groupings.length > 0) {
      this.add(CASED_GROUP, (dictionary.groupings[0].groups[id] << CASE_BITS) | letterCase);
    }
  }

  private add(template: number, value: number): void {
    this.keys[this.count++] = keyOf(template, value);
  }
}
