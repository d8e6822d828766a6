/** What a tagger's file holds, and the checks that it passes before `assembly/memm.ts` sees it. */
import { MOST_GROUPINGS, MOST_TRAITS, ROLE_COUNT, TAG_COUNT } from '#generated/wasm/memm';
import type { PartsReader } from '../base/parts.js';

/** Above this, the Viterbi decoder's products could leave the range of 32-bit floats. */
export const LARGEST_SCALE = 1 / 8;

const MOST_FEATURES = 2 ** 20;
const MOST_WORDS = 2 ** 23;

/** Words in lower case, each followed by a line break. A word's id is its place. */
export type WordList = { lines: Uint8Array; count: number };

/**
 * One way to sort the dictionary's words into groups, such as clusters or sets of possible tags. Each group has a few
 * numbered traits, and each trait is a feature: the cluster `0110` has the traits "starts 01" and "is 0110".
 */
export type Grouping = {
  name: string;
  /** Each word's group. */
  groups: Uint16Array;
  /** Group `g` has the traits from `offsets[g]` up to `offsets[g + 1]`. */
  offsets: Int32Array;
  traits: Uint16Array;
};

/** What is known of words apart from the tagged corpus. */
export type Dictionary = { words: WordList; groupings: Grouping[] };

export type MemmWeights = {
  /** Each feature's key, rising from above 0. */
  keys: Int32Array;
  /** How many of `columns` and `values` belong to each feature. */
  sizes: Uint8Array;
  /** `role * TAG_COUNT + tag`. */
  columns: Uint8Array;
  values: Int8Array;
  /** `previous * TAG_COUNT + tag`. At the start, `previous` is `TAG_COUNT`. */
  transitions: Int8Array;
  /** The score that a weight of 1 stands for. */
  scale: number;
};

export type MemmParts = {
  dictionary: Dictionary;
  /** The words of the tagged corpus. */
  vocabulary: WordList;
  weights: MemmWeights;
};

function readWordList(parts: PartsReader): WordList {
  const lines = parts.array('lines', Uint8Array);
  return { lines, count: parts.integer('count', 0, Math.min(lines.length, MOST_WORDS)) };
}

function readGrouping(parts: PartsReader, wordCount: number): Grouping {
  const traits = parts.array('traits', Uint16Array);
  const groupCount = parts.array('offsets', Int32Array).length - 1;
  const offsets = parts.offsets('offsets', groupCount, traits.length);
  const small = offsets.every((offset, group) => group === 0 || offset - offsets[group - 1] <= MOST_TRAITS);
  parts.check(small, 'offsets', `give a group more than ${MOST_TRAITS} traits`);
  const groups = parts.indices('groups', Uint16Array, groupCount, wordCount);
  return { name: parts.string('name'), groups, offsets, traits };
}

export function readDictionary(parts: PartsReader): Dictionary {
  const words = readWordList(parts.section('words'));
  const groupings = parts.sections('groupings', MOST_GROUPINGS).map((each) => readGrouping(each, words.count));
  return { words, groupings };
}

function readWeights(parts: PartsReader): MemmWeights {
  const keys = parts.array('keys', Int32Array);
  const rising = keys.every((key, index) => key > (index > 0 ? keys[index - 1] : 0));
  parts.check(rising && keys.length <= MOST_FEATURES, 'keys', 'do not rise, or are too many');
  const sizes = parts.array('sizes', Uint8Array, keys.length);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return {
    keys,
    sizes,
    columns: parts.indices('columns', Uint8Array, ROLE_COUNT * TAG_COUNT, total),
    values: parts.array('values', Int8Array, total),
    transitions: parts.array('transitions', Int8Array, (TAG_COUNT + 1) * TAG_COUNT),
    scale: parts.number('scale', 0, LARGEST_SCALE),
  };
}

export function readMemmParts(parts: PartsReader): MemmParts {
  return {
    dictionary: readDictionary(parts.section('dictionary')),
    vocabulary: readWordList(parts.section('vocabulary')),
    weights: readWeights(parts.section('weights')),
  };
}
