import wasm, { LONGEST_WORD, ROLE_COUNT, ROW_LANES, TAG_COUNT } from '#generated/wasm/memm';
import type { NumberArray } from '../base/parts.js';
import { type Allocation, Kernel } from './kernel.js';
import type { Grouping, MemmParts } from './memm-parts.js';

const IMPOSSIBLE = -(2 ** 15);

export type Decoder = 'greedy' | 'viterbi';

export interface MemmOptions {
  /** Lexeme ids run from 0 up to this. */
  lexemes: number;
  /** The most words in one call of `decode`. */
  longest: number;
  decoder?: Decoder;
}

/** At most `LONGEST_WORD` bytes of UTF-8, and what the scanner takes them for. */
export interface Word {
  view: DataView;
  start: number;
  length: number;
  kind: number;
}

/** Word `i` is spelt from `offsets[i]` up to `offsets[i + 1]`, in at most `LONGEST_WORD` bytes. */
export interface Spellings {
  bytes: Uint8Array;
  view: DataView;
  offsets: Int32Array;
}

/** A word's features. The first `wide` of them also have weights for the tags of the words beside it. */
export interface Features {
  keys: number[];
  wide: number;
}

type Exports = NonNullable<typeof wasm.exports>;

function padTransitions(transitions: Int8Array): Int16Array {
  const rows = new Int16Array((TAG_COUNT + 1) * ROW_LANES).fill(IMPOSSIBLE);
  for (let previous = 0; previous <= TAG_COUNT; previous++) {
    rows.set(transitions.subarray(previous * TAG_COUNT, (previous + 1) * TAG_COUNT), previous * ROW_LANES);
  }
  return rows;
}

/** A hash table that `count` entries fill at most half. A slot is 8 bytes. */
function slotsFor(count: number): readonly [typeof Float64Array, number] {
  return [Float64Array, 2 ** Math.ceil(Math.log2(2 * count + 2))];
}

/** Only so many can have words, since a word's group is a 16-bit number. */
function groupCount({ offsets }: Grouping): number {
  return Math.min(offsets.length - 1, 2 ** 16);
}

function groupingArrays(groupings: readonly Grouping[]): Record<`${string}${number}`, Allocation> {
  const entries = groupings.flatMap(({ groups, offsets, traits }, index) => [
    [`groups${index}`, groups],
    [`offsets${index}`, offsets],
    [`traits${index}`, traits],
  ]);
  return Object.fromEntries(entries);
}

function layoutOf({ dictionary, vocabulary, weights }: MemmParts, { lexemes, longest }: MemmOptions) {
  const groups = dictionary.groupings.reduce((sum, grouping) => sum + groupCount(grouping), 0);
  return {
    ...groupingArrays(dictionary.groupings),
    dictionary: dictionary.words.lines,
    dictionarySlots: slotsFor(dictionary.words.count),
    vocabulary: vocabulary.lines,
    vocabularySlots: slotsFor(vocabulary.count),
    keys: weights.keys,
    sizes: weights.sizes,
    columns: weights.columns,
    values: weights.values,
    featureSlots: slotsFor(weights.keys.length),
    table: [Int8Array, (weights.keys.length + 1) * ROLE_COUNT * ROW_LANES],
    transitions: padTransitions(weights.transitions),
    // The caller's, the boundary's, then the groups'.
    lexemes: [Int16Array, (lexemes + 1 + groups) * ROLE_COUNT * ROW_LANES],
    word: [Int32Array, LONGEST_WORD / 4],
    spellings: [Uint8Array, longest * LONGEST_WORD],
    offsets: [Int32Array, longest + 1],
    unknown: [Int32Array, longest],
    boundedIds: [Int32Array, longest + 2],
    tags: [Uint8Array, longest],
    backPointers: [Uint8Array, longest * TAG_COUNT],
  } as const;
}

/**
 * The tagger of `assembly/memm.ts`. Callers number the words, `define` each number once, and then tag a message by
 * writing its numbers to `ids`, calling `decode` and reading `tags`. Or they leave the numbering to `find` and `learn`.
 */
export class Memm {
  /** The words' lexemes. */
  readonly ids: Int32Array;
  /** Places in `TAGS`. */
  readonly tags: Uint8Array;
  /** What `find` looks up. */
  readonly words: Spellings;
  /** The places of the words that `find` did not find. */
  readonly unknown: Int32Array;
  private readonly exports: Exports;
  private readonly at: Record<'word' | 'spellings' | 'offsets' | 'unknown' | 'tags', number>;
  private readonly word: Int32Array;
  private readonly boundedIds: Int32Array;
  private readonly boundary: number;
  private readonly idsAt: number;
  /** 0 for the greedy decoder, which needs none. */
  private readonly backPointersAt: number;

  static async open(parts: MemmParts, options: MemmOptions): Promise<Memm> {
    return new Memm(await Kernel.compile(wasm), parts, options);
  }

  private constructor(kernel: Kernel<Exports>, parts: MemmParts, options: MemmOptions) {
    const { exports, arrays, at } = kernel.instantiate(layoutOf(parts, options));
    this.exports = exports;
    this.at = at;
    this.word = arrays.word;
    this.words = {
      bytes: arrays.spellings,
      view: new DataView(arrays.spellings.buffer, at.spellings),
      offsets: arrays.offsets,
    };
    this.unknown = arrays.unknown;
    this.tags = arrays.tags;
    this.boundary = options.lexemes;
    this.boundedIds = arrays.boundedIds;
    this.boundedIds[0] = this.boundary;
    this.ids = arrays.boundedIds.subarray(1, options.longest + 1);
    this.idsAt = this.ids.byteOffset;
    this.backPointersAt = options.decoder === 'viterbi' ? at.backPointers : 0;
    this.configure(arrays, at, parts);
    this.define(this.boundary);
  }

  /** For the trainer: the features that `define` would sum. */
  features(word?: Word): Features {
    const length = this.exports.listFeatures(this.at.word, this.pass(word), word?.kind ?? 0);
    const keys = Array.from({ length }, (_, index) => this.exports.listedKey(index));
    return { keys, wide: this.exports.listedWideKeys() };
  }

  /** Makes lexeme `id` stand for the word, until it is defined again. No word is the place before and after a message. */
  define(id: number, word?: Word): void {
    this.exports.define(id, this.at.word, this.pass(word), word?.kind ?? 0);
  }

  /** Looks up those of the first `count` of `words` whose id is -1, and returns how many are `unknown`. */
  find(count: number): number {
    const { at } = this;
    return this.exports.findWords(at.spellings, at.offsets, count, this.idsAt, at.unknown);
  }

  /** Defines one of `words`, and returns its id: one below `CACHED_WORDS`, or else `spareId`. */
  learn(index: number, kind: number, spareId: number): number {
    const { offsets } = this.words;
    return this.exports.learn(this.at.spellings + offsets[index], offsets[index + 1] - offsets[index], kind, spareId);
  }

  /** Tags the first `count` of `ids`, and overwrites the one after them. The first `settled` tags are taken as given. */
  decode(count: number, settled = 0): void {
    this.boundedIds[count + 1] = this.boundary;
    if (this.backPointersAt) this.exports.viterbi(this.idsAt, this.at.tags, settled, count, this.backPointersAt);
    else this.exports.greedy(this.idsAt, this.at.tags, settled, count);
  }

  /** Copies the word to the kernel, and returns its length, or -1 for none. */
  private pass(word?: Word): number {
    if (!word) return -1;
    const { view, start, length } = word;
    for (let offset = 0; offset < length; offset += 4) this.word[offset >> 2] = view.getInt32(start + offset, true);
    return length;
  }

  private configure(arrays: Record<string, NumberArray>, at: Record<string, number>, parts: MemmParts): void {
    const { exports } = this;
    const { dictionary, vocabulary, weights } = parts;
    // Unknown to whoever wrote the file or the texts, so that they cannot pile entries on one slot. No result depends on it.
    const seed = (Math.random() * 2 ** 32) | 0;
    const table = (name: string) => [at[name], arrays[name].length, seed] as const;
    const lines = (name: string) => [at[name], arrays[name].length] as const;
    exports.configureLexemes(at.lexemes, at.table, ...table('featureSlots'));
    exports.configureDecoders(at.transitions, weights.scale);
    exports.unpack(at.keys, at.sizes, weights.keys.length, at.columns, at.values);
    exports.indexVocabulary(...table('vocabularySlots'), ...lines('vocabulary'), vocabulary.count);
    exports.indexDictionary(...table('dictionarySlots'), ...lines('dictionary'), dictionary.words.count);
    let firstId = this.boundary + 1;
    for (const [index, grouping] of dictionary.groupings.entries()) {
      const [groups, offsets, traits] = ['groups', 'offsets', 'traits'].map((name) => at[name + index]);
      exports.defineGroups(groups, offsets, traits, groupCount(grouping), firstId);
      firstId += groupCount(grouping);
    }
  }
}
