import wasm from '#generated/wasm/memm';
import type { NumberArray } from '../base/parts.js';
import { type Allocation, Kernel } from './kernel.js';
import { type Grouping, type MemmParts, ROLE_COUNT, TAG_COUNT } from './memm-parts.js';

/** The tagger reads no further into a word, which bounds the time and the cache's memory that one word can take. */
export const LONGEST_WORD = 64;
/** The distance between two words in `Memm.words`. */
export const WORD_ROW_BYTES = LONGEST_WORD + 16;
/** In `Memm.ids`, a word whose lexeme is not known yet. */
export const UNKNOWN = -1;
/** Given in place of a row, the place before the first word and after the last. */
export const BOUNDARY_ROW = -1;

const ROW_LANES = 32;
const IMPOSSIBLE = -(2 ** 15);

export type Decoder = 'greedy' | 'viterbi';

export interface MemmOptions {
  /** Lexeme ids run from 0 up to this. */
  lexemes: number;
  /** How many of those ids, from 0, `learn` hands out. It is 0 or at least `longest`. */
  cached?: number;
  /** The most words in one call of `decode`. */
  longest: number;
  decoder?: Decoder;
}

/** A word's features. The first `wide` of them also have weights for the tags of the words beside it. */
export interface Features {
  keys: number[];
  wide: number;
}

interface Exports {
  configureWords(words: number, lengths: number, ids: number, homes: number): void;
  configureCache(slots: number, slotCount: number, seed: number, spellings: number, capacity: number): void;
  configureLexemes(lexemes: number, table: number, slots: number, slotCount: number, seed: number): void;
  configureDecoders(transitions: number, scale: number): void;
  indexDictionary(slots: number, slotCount: number, seed: number, lines: number, bytes: number, count: number): void;
  indexVocabulary(slots: number, slotCount: number, seed: number, lines: number, bytes: number, count: number): void;
  addGrouping(groups: number, offsets: number, traits: number): void;
  unpack(keys: number, sizes: number, count: number, columns: number, values: number): void;
  listFeatures(row: number, kind: number): number;
  listedKey(index: number): number;
  listedWideKeys(): number;
  define(id: number, row: number, kind: number): void;
  recall(count: number): number;
  learn(row: number, kind: number): number;
  greedy(ids: number, tags: number, from: number, count: number): void;
  viterbi(ids: number, tags: number, from: number, count: number, backPointers: number): void;
}

function padTransitions(transitions: Int8Array): Int16Array {
  const rows = new Int16Array((TAG_COUNT + 1) * ROW_LANES).fill(IMPOSSIBLE);
  for (let previous = 0; previous <= TAG_COUNT; previous++) {
    rows.set(transitions.subarray(previous * TAG_COUNT, (previous + 1) * TAG_COUNT), previous * ROW_LANES);
  }
  return rows;
}

/** A hash table that `count` entries fill at most half. A slot is 8 bytes. */
function slotsFor(count: number): Allocation {
  return [Float64Array, 2 ** Math.ceil(Math.log2(2 * count + 2))];
}

function groupingArrays(groupings: readonly Grouping[]): Record<`${string}${number}`, Allocation> {
  const entries = groupings.flatMap(({ groups, offsets, traits }, index) => [
    [`groups${index}`, groups],
    [`offsets${index}`, offsets],
    [`traits${index}`, traits],
  ]);
  return Object.fromEntries(entries);
}

function layoutOf({ dictionary, vocabulary, weights }: MemmParts, { lexemes, cached = 0, longest }: MemmOptions) {
  const rows = cached > 0 ? longest : 1;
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
    featureSlots: slotsFor(2 * weights.keys.length),
    table: [Int8Array, (weights.keys.length + 1) * ROLE_COUNT * ROW_LANES],
    transitions: padTransitions(weights.transitions),
    lexemes: [Int16Array, (lexemes + 1) * ROLE_COUNT * ROW_LANES],
    cacheSlots: slotsFor(cached),
    cacheSpellings: [Uint8Array, cached * LONGEST_WORD],
    words: [Uint8Array, rows * WORD_ROW_BYTES],
    lengths: [Uint8Array, rows],
    homes: [Int32Array, rows],
    boundedIds: [Int32Array, longest + 2],
    tags: [Uint8Array, longest],
    backPointers: [Uint8Array, longest * TAG_COUNT],
  } as const;
}

/** The tagger of `assembly/memm.ts`. */
export class Memm {
  /** Words in UTF-8, one to a row. There are `longest` rows if there is a cache, and else one. */
  readonly words: Uint8Array;
  readonly lengths: Uint8Array;
  /** The words' lexemes. */
  readonly ids: Int32Array;
  /** Output of `decode`. */
  readonly tags: Uint8Array;
  private readonly exports: Exports;
  private readonly boundedIds: Int32Array;
  private readonly boundary: number;
  // Reading `byteOffset` is a call into the engine, so the addresses are kept.
  private readonly idsAt: number;
  private readonly tagsAt: number;
  /** 0 for the greedy decoder, which needs none. */
  private readonly backPointersAt: number;

  static async open(parts: MemmParts, options: MemmOptions): Promise<Memm> {
    return new Memm(await Kernel.compile<Exports>(wasm), parts, options);
  }

  private constructor(kernel: Kernel<Exports>, parts: MemmParts, options: MemmOptions) {
    const { exports, arrays } = kernel.instantiate(layoutOf(parts, options));
    this.exports = exports;
    this.words = arrays.words;
    this.lengths = arrays.lengths;
    this.tags = arrays.tags;
    this.boundary = options.lexemes;
    this.boundedIds = arrays.boundedIds;
    this.boundedIds[0] = this.boundary;
    this.ids = arrays.boundedIds.subarray(1, options.longest + 1);
    this.idsAt = this.ids.byteOffset;
    this.tagsAt = this.tags.byteOffset;
    this.backPointersAt = options.decoder === 'viterbi' ? arrays.backPointers.byteOffset : 0;
    this.configure(arrays as Record<string, NumberArray>, parts, options.cached ?? 0);
    this.define(this.boundary, BOUNDARY_ROW, 0);
  }

  /** For the trainer: the features that `define` would sum. */
  features(row: number, kind: number): Features {
    const length = this.exports.listFeatures(row, kind);
    const keys = Array.from({ length }, (_, index) => this.exports.listedKey(index));
    return { keys, wide: this.exports.listedWideKeys() };
  }

  /** Makes lexeme `id` stand for the word in `row`. */
  define(id: number, row: number, kind: number): void {
    this.exports.define(id, row, kind);
  }

  /** Of the first `count` of `ids`, fills in each `UNKNOWN` whose word is in the cache. Returns how many are left. */
  recall(count: number): number {
    return this.exports.recall(count);
  }

  /** Puts a word that `recall` left unknown into the cache, and returns its lexeme. */
  learn(row: number, kind: number): number {
    return this.exports.learn(row, kind);
  }

  /** Tags the first `count` of `ids`, and overwrites the one after them. The first `settled` tags are taken as given. */
  decode(count: number, settled = 0): void {
    this.boundedIds[count + 1] = this.boundary;
    if (this.backPointersAt) this.exports.viterbi(this.idsAt, this.tagsAt, settled, count, this.backPointersAt);
    else this.exports.greedy(this.idsAt, this.tagsAt, settled, count);
  }

  private configure(arrays: Record<string, NumberArray>, parts: MemmParts, cached: number): void {
    const { exports } = this;
    const { dictionary, vocabulary, weights } = parts;
    // Unknown to whoever wrote the file or the texts, so that they cannot pile entries on one slot. No result depends on it.
    const seed = (Math.random() * 2 ** 32) | 0;
    const at = (name: string): number => arrays[name].byteOffset;
    const table = (name: string) => [at(name), arrays[name].length, seed] as const;
    const lines = (name: string) => [at(name), arrays[name].length] as const;
    exports.configureWords(at('words'), at('lengths'), this.idsAt, at('homes'));
    exports.configureCache(...table('cacheSlots'), at('cacheSpellings'), cached);
    exports.configureLexemes(at('lexemes'), at('table'), ...table('featureSlots'));
    exports.configureDecoders(at('transitions'), weights.scale);
    exports.unpack(at('keys'), at('sizes'), weights.keys.length, at('columns'), at('values'));
    exports.indexVocabulary(...table('vocabularySlots'), ...lines('vocabulary'), vocabulary.count);
    exports.indexDictionary(...table('dictionarySlots'), ...lines('dictionary'), dictionary.words.count);
    for (const index of dictionary.groupings.keys()) {
      exports.addGrouping(at(`groups${index}`), at(`offsets${index}`), at(`traits${index}`));
    }
  }
}
