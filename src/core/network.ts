import wasm from '#generated/wasm/network';
import { CLASS_COUNT } from '../base/labels.js';
import type { PartsReader } from '../base/parts.js';
import { Kernel } from './kernel.js';

interface Exports {
  bind(
    vectors: number,
    vectorStep: number,
    weights: number,
    ngrams: number,
    ngramStep: number,
    rowOfWord: number,
    table: number,
  ): void;
  predict(words: number, count: number, probabilities: number): void;
}

/** The network's shape, which model files depend on: see assembly/lib/network.ts. */
export const DIMENSIONS = 32;
export const WEIGHT_COUNT = 6436;
export const NGRAM_VALUES = 4 * 2 ** 15;
export const FOLDED = 128;

/** Bounds on a file's values, far beyond what training gives, under which no sum overflows 32-bit floating point. */
const LARGEST_STEP = 10;
const LARGEST_WEIGHT = 1e5;

/** Numbers in eight bits: each stands for `step` times itself. */
export type Quantised = { values: Int8Array; step: number };
export type NetworkParts = { weights: Float32Array; ngrams?: Quantised };

export function readQuantised(parts: PartsReader, length: number): Quantised {
  return { values: parts.array('values', Int8Array, length), step: parts.number('step', 0, LARGEST_STEP) };
}

export function readNetwork(parts: PartsReader): NetworkParts {
  const weights = parts.array('weights', Float32Array, WEIGHT_COUNT);
  const inRange = weights.every((weight) => Math.abs(weight) <= LARGEST_WEIGHT);
  parts.check(inRange, 'weights', 'holds a value that is out of range');
  return { weights, ngrams: parts.has('ngrams') ? readQuantised(parts.section('ngrams'), NGRAM_VALUES) : undefined };
}

export type NetworkKernel = Kernel<Exports>;

export function compileNetwork(): Promise<NetworkKernel> {
  return Kernel.compile(wasm);
}

/** The default model's arithmetic: assembly/network.ts. */
export class Network {
  /** The caller writes word ids here. */
  readonly words: Int32Array;
  private readonly probabilities: Float64Array;
  private readonly wordsAt: number;
  private readonly probabilitiesAt: number;
  private readonly run: Exports['predict'];

  constructor(kernel: NetworkKernel, vectors: Quantised, { weights, ngrams }: NetworkParts, mostWords: number) {
    const wordCount = vectors.values.length / DIMENSIONS;
    const { exports, arrays } = kernel.instantiate({
      words: [Int32Array, mostWords],
      probabilities: [Float64Array, CLASS_COUNT],
      vectors: vectors.values,
      weights,
      ngrams: ngrams?.values ?? new Int8Array(),
      rowOfWord: [Int32Array, wordCount],
      table: [Int16Array, wordCount * FOLDED],
    });
    exports.bind(
      arrays.vectors.byteOffset,
      vectors.step,
      arrays.weights.byteOffset,
      arrays.ngrams.byteOffset,
      ngrams?.step ?? 0,
      arrays.rowOfWord.byteOffset,
      arrays.table.byteOffset,
    );
    this.words = arrays.words;
    this.wordsAt = arrays.words.byteOffset;
    this.probabilities = arrays.probabilities;
    this.probabilitiesAt = arrays.probabilities.byteOffset;
    this.run = exports.predict;
  }

  /** Scores the first `count` of `words`, and leaves them overwritten. */
  predict(count: number, probabilities: Float64Array): void {
    this.run(this.wordsAt, count, this.probabilitiesAt);
    for (let label = 0; label < CLASS_COUNT; label++) probabilities[label] = this.probabilities[label];
  }
}
