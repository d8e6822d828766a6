import wasm, { DIMENSIONS, FOLDED, NGRAM_VALUES, WEIGHT_COUNT } from '#generated/wasm/network';
import { CLASS_COUNT } from '../base/labels.js';
import type { PartsReader } from '../base/parts.js';
import { Kernel } from './kernel.js';

type Exports = NonNullable<typeof wasm.exports>;

/** The network's shape, which model files depend on. */
export { DIMENSIONS, FOLDED, NGRAM_VALUES, WEIGHT_COUNT };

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
    const { exports, arrays, at } = kernel.instantiate({
      words: [Int32Array, mostWords],
      probabilities: [Float64Array, CLASS_COUNT],
      vectors: vectors.values,
      weights,
      ngrams: ngrams?.values ?? new Int8Array(),
      rowOfWord: [Int32Array, wordCount],
      table: [Int16Array, wordCount * FOLDED],
    });
    exports.bind(at.vectors, vectors.step, at.weights, at.ngrams, ngrams?.step ?? 0, at.rowOfWord, at.table);
    this.words = arrays.words;
    this.wordsAt = at.words;
    this.probabilities = arrays.probabilities;
    this.probabilitiesAt = at.probabilities;
    this.run = exports.predict;
  }

  /** Scores the first `count` of `words`, and leaves them overwritten. */
  predict(count: number, probabilities: Float64Array): void {
    this.run(this.wordsAt, count, this.probabilitiesAt);
    for (let label = 0; label < CLASS_COUNT; label++) probabilities[label] = this.probabilities[label];
  }
}
