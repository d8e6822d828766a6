import type { PartsReader } from '../../base/parts.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import { WordTable } from '../../text/words/word-table.js';
import type { NormalText } from './normal-text.js';

/** A word's memberships have two bits for each list: bit `2 * list` if it is positive there, the next if negative. */
export const MOST_LISTS = 16;
const POSITIVE_BITS = 0x55555555;

/** How many tokens after a negation marker are read as `not_` and the word. */
const TERM_SCOPE = 3;
/** How far after a marker each list's first word counts as negated. */
const LIST_SCOPE = 4;

/**
 * The words that a classifier knows, and the negation heuristic. A term is `2 * word`, plus 1 if the word is negated;
 * an unknown word's term is below 0.
 */
export class Dictionary {
  /** The terms of the text that was last read. */
  readonly terms = new Int32Array(MAX_SEGMENT_TOKENS);
  /** Positive and negative counts for every list, then the negated counts for the lists that have them. */
  readonly countColumns: number;
  readonly words: WordTable;
  /** By word id plus one, so that an unknown word has an entry too. */
  private readonly memberships: Int32Array;
  /** The words with the lowest ids are the negation markers. */
  private readonly markerCount: number;
  private readonly negatableBits: number;
  private readonly negatedColumnsAt: number;
  /** The memberships that are not negated, of the words that have any. */
  private readonly plainBits = new Int32Array(MAX_SEGMENT_TOKENS);

  constructor(parts: PartsReader) {
    this.words = WordTable.unpack(parts.array('words', Uint8Array), { ignoreCase: true });
    this.markerCount = parts.integer('markerCount', 0, this.words.size);
    const listCount = parts.sections('lists', MOST_LISTS).length;
    const negatableCount = parts.integer('negatableCount', 0, listCount);
    this.memberships = new Int32Array(this.words.size + 1);
    this.memberships.set(parts.array('memberships', Int32Array, this.words.size), 1);
    const strayBits = ~bitsOfLists(listCount);
    const isStray = (bits: number): boolean => (bits & strayBits) !== 0;
    parts.check(!this.memberships.some(isStray), 'memberships', 'names a list that is missing');
    this.negatableBits = bitsOfLists(negatableCount);
    this.negatedColumnsAt = 2 * listCount;
    this.countColumns = 2 * (listCount + negatableCount);
  }

  /** Sets `terms`, and the first `countColumns` values of `counts`. */
  read(text: NormalText, counts: Float32Array): void {
    const { words, terms, memberships, markerCount, plainBits } = this;
    for (let column = 0; column < this.countColumns; column++) counts[column] = 0;
    let sinceMarker = LIST_SCOPE;
    let awaitedBits = 0;
    let listed = 0;
    for (let index = 0; index < text.count; index++) {
      const word = text.find(words, index);
      let bits = memberships[word + 1];
      terms[index] = 2 * word;
      if (++sinceMarker <= LIST_SCOPE) {
        if (sinceMarker <= TERM_SCOPE) terms[index]++;
        countBits(bits & awaitedBits, counts, this.negatedColumnsAt);
        const metBits = bothBitsOf(bits);
        bits &= ~awaitedBits;
        awaitedBits &= ~metBits;
      }
      // Counting afterwards keeps a branch that cannot be predicted out of this loop.
      plainBits[listed] = bits;
      listed += (bits | (0 - bits)) >>> 31;
      if (word >>> 0 < markerCount) {
        sinceMarker = 0;
        awaitedBits = this.negatableBits;
      }
    }
    for (let index = 0; index < listed; index++) countBits(plainBits[index], counts, 0);
  }
}

function bitsOfLists(count: number): number {
  return (4 ** count - 1) | 0;
}

/** Both bits of each list that has one set. */
function bothBitsOf(bits: number): number {
  const lists = (bits | (bits >>> 1)) & POSITIVE_BITS;
  return lists | (lists << 1);
}

function countBits(bits: number, counts: Float32Array, offset: number): void {
  for (let rest = bits; rest !== 0; rest &= rest - 1) counts[offset + 31 - Math.clz32(rest & -rest)]++;
}
