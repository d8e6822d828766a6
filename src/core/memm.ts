import wasm from '#generated/wasm/memm';
import type { PartsReader } from '../base/parts.js';
import { Kernel } from './kernel.js';

export const TAG_COUNT = 25;
/** A feature has a weight for each tag of its own word, of the next word and of the previous word, in that order. */
export const ROLE_COUNT = 3;
/** With no more features than this, a word's 8-bit weights add up within 16 bits. */
export const MOST_WORD_FEATURES = 160;
/** Above this, the Viterbi decoder's products could leave the range of 32-bit floats. */
export const LARGEST_SCALE = 1 / 8;

export type Decoder = 'greedy' | 'viterbi';

const ROW_LANES = 32;
const MOST_FEATURES = 2 ** 21;
const IMPOSSIBLE = -(2 ** 15);

/** A MEMM's weights, as a model file keeps them. */
export type MemmWeights = {
  /** Each feature's key, which is above 0. */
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

export interface MemmOptions {
  /** Lexeme ids run from 0 up to this. */
  lexemes: number;
  /** The most words in one call of `decode`. */
  longest: number;
  decoder?: Decoder;
}

interface Exports {
  configure(slots: number, count: number, multiplier: number, lexemes: number, moves: number, scale: number): void;
  unpack(keys: number, sizes: number, count: number, columns: number, values: number, table: number): void;
  fold(id: number, keys: number, count: number): void;
  greedy(ids: number, tags: number, from: number, count: number): void;
  viterbi(ids: number, tags: number, from: number, count: number, backPointers: number): void;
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

function padTransitions(transitions: Int8Array): Int16Array {
  const rows = new Int16Array((TAG_COUNT + 1) * ROW_LANES).fill(IMPOSSIBLE);
  for (let previous = 0; previous <= TAG_COUNT; previous++) {
    rows.set(transitions.subarray(previous * TAG_COUNT, (previous + 1) * TAG_COUNT), previous * ROW_LANES);
  }
  return rows;
}

/** The decoders of `assembly/memm.ts`, over a table of lexemes that the caller numbers. */
export class Memm {
  /** Input of `fold`: one word's feature keys. */
  readonly keys: Int32Array;
  /** Input of `decode`: the words' lexeme ids. */
  readonly ids: Int32Array;
  /** Output of `decode`. */
  readonly tags: Uint8Array;
  /** The id of the lexeme that stands before the first word and after the last. */
  readonly boundary: number;
  private readonly exports: Exports;
  private readonly boundedIds: Int32Array;
  // Reading `byteOffset` is a call into the engine, so the addresses are kept.
  private readonly keysAt: number;
  private readonly idsAt: number;
  private readonly tagsAt: number;
  /** 0 for the greedy decoder, which needs none. */
  private readonly backPointersAt: number;

  static async open(parts: PartsReader, options: MemmOptions): Promise<Memm> {
    return new Memm(await Kernel.compile<Exports>(wasm), readWeights(parts), options);
  }

  private constructor(kernel: Kernel<Exports>, weights: MemmWeights, { lexemes, longest, decoder }: MemmOptions) {
    const featureCount = weights.keys.length;
    const slotCount = 2 ** Math.ceil(Math.log2(2 * featureCount + 2));
    const { exports, arrays } = kernel.instantiate({
      featureKeys: weights.keys,
      sizes: weights.sizes,
      columns: weights.columns,
      values: weights.values,
      transitions: padTransitions(weights.transitions),
      slots: [Int32Array, 2 * slotCount],
      table: [Int8Array, featureCount * ROLE_COUNT * ROW_LANES],
      lexemes: [Int16Array, (lexemes + 1) * ROLE_COUNT * ROW_LANES],
      keys: [Int32Array, MOST_WORD_FEATURES],
      boundedIds: [Int32Array, longest + 2],
      tags: [Uint8Array, longest],
      backPointers: [Uint8Array, longest * TAG_COUNT],
    });
    const at = (name: keyof typeof arrays): number => arrays[name].byteOffset;
    // Unknown to whoever made the file, so that its keys cannot pile up on one slot. No result depends on it.
    const multiplier = (Math.random() * 2 ** 32) | 1;
    exports.configure(at('slots'), slotCount, multiplier, at('lexemes'), at('transitions'), weights.scale);
    exports.unpack(at('featureKeys'), at('sizes'), featureCount, at('columns'), at('values'), at('table'));

    this.exports = exports;
    this.keys = arrays.keys;
    this.tags = arrays.tags;
    this.boundary = lexemes;
    this.boundedIds = arrays.boundedIds;
    this.boundedIds[0] = this.boundary;
    this.ids = arrays.boundedIds.subarray(1, longest + 1);
    this.keysAt = at('keys');
    this.idsAt = this.ids.byteOffset;
    this.tagsAt = at('tags');
    this.backPointersAt = decoder === 'viterbi' ? at('backPointers') : 0;
  }

  /** Makes lexeme `id` the sum of the features in the first `count` of `keys`, which it overwrites. */
  fold(id: number, count: number): void {
    this.exports.fold(id, this.keysAt, count);
  }

  /** Tags the first `count` of `ids`, and overwrites the one after them. The first `settled` tags are taken as given. */
  decode(count: number, settled = 0): void {
    this.boundedIds[count + 1] = this.boundary;
    if (this.backPointersAt) this.exports.viterbi(this.idsAt, this.tagsAt, settled, count, this.backPointersAt);
    else this.exports.greedy(this.idsAt, this.tagsAt, settled, count);
  }
}
