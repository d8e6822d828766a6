import type { PartsReader } from '../base/parts.js';
import { APOSTROPHE, HASH, LOWER_S, ZERO } from '../text/ascii.js';
import { BYTE_CLASSES, DIGIT, lowerByte } from '../text/characters.js';
import { PADDING } from '../text/scanner.js';
import { WordTable } from '../text/word-table.js';
import { LONGEST_WORD, type Spelling } from './spelling.js';

export const MOST_GROUPINGS = 8;
export const MOST_TRAITS = 16;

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

export type DictionaryParts = { words: Uint8Array; groupings: Grouping[] };

/** How a word came to be found. */
const AS_WRITTEN = 0;
const WITHOUT_HASH = 1;
const WITHOUT_POSSESSIVE = 2;
const SIMPLIFIED = 4;
const NOT_FOUND = 8;

function readGrouping(parts: PartsReader, wordCount: number): Grouping {
  const traits = parts.array('traits', Uint16Array);
  const groupCount = parts.array('offsets', Int32Array).length - 1;
  const offsets = parts.offsets('offsets', groupCount, traits.length);
  const small = offsets.every((offset, group) => group === 0 || offset - offsets[group - 1] <= MOST_TRAITS);
  parts.check(small, 'offsets', `give a group more than ${MOST_TRAITS} traits`);
  const groups = parts.indices('groups', Uint16Array, groupCount, wordCount);
  return { name: parts.string('name'), groups, offsets, traits };
}

/** What is known of words apart from the tagged corpus: their clusters, possible tags and habits of capitalisation. */
export class Dictionary {
  readonly words: WordTable;
  readonly groupings: Grouping[];
  /** How `find` found the last word: a small number that tells the ways apart. */
  route = AS_WRITTEN;
  private readonly simplified = new Uint8Array(LONGEST_WORD + PADDING);
  private readonly simplifiedView = new DataView(this.simplified.buffer);

  constructor(parts: PartsReader) {
    this.words = WordTable.unpack(parts.array('words', Uint8Array), { ignoreCase: true });
    this.groupings = parts.sections('groupings', MOST_GROUPINGS).map((each) => readGrouping(each, this.words.size));
  }

  /** The id of the word or, failing that, of a plainer form: `#Sooo` is `so`, `Zed's` is `zed`, `4:51` is `0:00`. */
  find({ bytes, view, length }: Spelling): number {
    this.route = AS_WRITTEN;
    let id = this.words.find(view, 0, length);
    if (id >= 0) return id;

    const start = length > 1 && bytes[0] === HASH ? 1 : 0;
    const possessive = length > 3 && bytes[length - 2] === APOSTROPHE && lowerByte(bytes[length - 1]) === LOWER_S;
    const end = possessive ? length - 2 : length;
    this.route = (start > 0 ? WITHOUT_HASH : 0) | (possessive ? WITHOUT_POSSESSIVE : 0);
    if (this.route !== AS_WRITTEN) id = this.words.find(view, start, end);
    if (id >= 0) return id;

    id = this.findSimplified(bytes, start, end, 2);
    if (id < 0) id = this.findSimplified(bytes, start, end, 1);
    this.route |= id < 0 ? NOT_FOUND : SIMPLIFIED;
    return id;
  }

  /** Looks the word up with its digits as zeros and other runs of one character cut to `longestRun`. */
  private findSimplified(bytes: Uint8Array, start: number, end: number, longestRun: number): number {
    let length = 0;
    let run = 0;
    let last = -1;
    for (let position = start; position < end; position++) {
      const byte = lowerByte(bytes[position]);
      run = byte === last ? run + 1 : 1;
      last = byte;
      if (BYTE_CLASSES[byte] === DIGIT) this.simplified[length++] = ZERO;
      else if (run <= longestRun) this.simplified[length++] = byte;
    }
    return this.words.find(this.simplifiedView, 0, length);
  }
}
