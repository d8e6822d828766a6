import wasm from '#generated/wasm/train/network';
import { CLASS_COUNT } from '../base/labels.js';
import type { Random } from '../base/random.js';
import { Kernel } from './kernel.js';
import { DIMENSIONS, NGRAM_VALUES, WEIGHT_COUNT } from './network.js';

type Constant =
  | 'BATCH_WORDS'
  | 'FILTERS'
  | 'POOLED'
  | 'HIDDEN'
  | 'KEEP'
  | 'FILTER_BIAS'
  | 'HIDDEN_WEIGHTS'
  | 'HIDDEN_BIAS'
  | 'OUTPUT_WEIGHTS'
  | 'OUTPUT_BIAS';

interface Exports extends Record<Constant, WebAssembly.Global> {
  bind(vectors: number, accumulators: number, placeOfWord: number, weights: number, ngrams: number): void;
  learn(words: number, count: number, aim: number, ngramRate: number): number;
  step(weightRate: number, vectorRate: number): void;
}

/** What the network should say of one example. */
export interface Aim {
  /** A probability for each class. */
  target: readonly number[];
  /** Added to the logits while learning: the log of how frequent each class is where the example comes from. */
  offsets: readonly number[];
  weight: number;
}

const AIM_LENGTH = 8;

/** The default model's network while it learns: assembly/train/network.ts. It changes its arrays in place. */
export class LearningNetwork {
  readonly vectors: Float32Array;
  readonly weights: Float32Array;
  /** Four numbers an n-gram: three logits, and the optimiser's own. */
  readonly ngrams: Float32Array;
  /** The caller writes an example's word ids here. A batch may hold as many words as this does. */
  readonly words: Int32Array;
  private readonly aim: Float32Array;
  private readonly exports: Exports;
  private readonly bind: () => void;

  private constructor(kernel: Kernel<Exports>, vectors: Float32Array) {
    const wordCount = vectors.length / DIMENSIONS;
    const { exports, arrays } = kernel.instantiate({
      vectors,
      accumulators: [Float32Array, wordCount],
      placeOfWord: [Int32Array, wordCount],
      weights: [Float32Array, WEIGHT_COUNT],
      ngrams: [Float32Array, NGRAM_VALUES],
      words: [Int32Array, kernel.instantiate({}).exports.BATCH_WORDS.value],
      aim: [Float32Array, AIM_LENGTH],
    });
    this.exports = exports;
    ({ vectors: this.vectors, weights: this.weights, ngrams: this.ngrams, words: this.words, aim: this.aim } = arrays);
    this.bind = () =>
      exports.bind(
        arrays.vectors.byteOffset,
        arrays.accumulators.byteOffset,
        arrays.placeOfWord.byteOffset,
        arrays.weights.byteOffset,
        arrays.ngrams.byteOffset,
      );
    this.bind();
  }

  /** A network with a copy of these word vectors, and all weights 0. */
  static async create(vectors: Float32Array): Promise<LearningNetwork> {
    return new LearningNetwork(await Kernel.compile(wasm), vectors);
  }

  setWeights(weights: Float32Array): void {
    this.weights.set(weights);
    this.bind();
  }

  /** Random filters, whose memories range from none to several words. */
  randomiseFilters(random: Random): void {
    const { FILTER_BIAS, KEEP, FILTERS } = this.exports;
    this.randomise(random, 0, FILTER_BIAS.value, 0.8 / Math.sqrt(DIMENSIONS));
    const gates = FILTER_BIAS.value + KEEP.value;
    for (let filter = 0; filter < FILTERS.value; filter++)
      this.weights[gates + filter] = (3 * filter) / FILTERS.value - 1.5;
    this.bind();
  }

  randomiseHead(random: Random): void {
    const { HIDDEN_WEIGHTS, HIDDEN_BIAS, OUTPUT_WEIGHTS, OUTPUT_BIAS, POOLED, HIDDEN } = this.exports;
    this.weights.fill(0, HIDDEN_WEIGHTS.value);
    this.randomise(random, HIDDEN_WEIGHTS.value, HIDDEN_BIAS.value, 1 / Math.sqrt(POOLED.value));
    this.randomise(random, OUTPUT_WEIGHTS.value, OUTPUT_BIAS.value, 1 / Math.sqrt(HIDDEN.value));
    this.bind();
  }

  outputBiases(): number[] {
    const start = this.exports.OUTPUT_BIAS.value;
    return [...this.weights.subarray(start, start + CLASS_COUNT)];
  }

  /** A copy of the weights whose logits are multiplied by `scale`, with `shifts` then added. */
  adjustedWeights(scale: number, shifts: readonly number[]): Float32Array {
    const { OUTPUT_WEIGHTS, OUTPUT_BIAS } = this.exports;
    const weights = this.weights.slice();
    for (let index = OUTPUT_WEIGHTS.value; index < WEIGHT_COUNT; index++) weights[index] *= scale;
    for (const [label, shift] of shifts.entries()) weights[OUTPUT_BIAS.value + label] += shift;
    return weights;
  }

  /** Adds the first `count` of `words` to the batch, and returns the example's loss. N-grams learn at once. */
  learn(count: number, { target, offsets, weight }: Aim, ngramRate: number): number {
    const { aim } = this;
    for (let label = 0; label < target.length; label++) {
      aim[label] = target[label];
      aim[AIM_LENGTH / 2 + label] = offsets[label];
    }
    aim[target.length] = weight;
    return this.exports.learn(this.words.byteOffset, count, aim.byteOffset, ngramRate);
  }

  /** Ends the batch. A rate of 0 leaves those numbers as they are. */
  step(weightRate: number, vectorRate: number): void {
    this.exports.step(weightRate, vectorRate);
  }

  private randomise(random: Random, start: number, end: number, reach: number): void {
    for (let index = start; index < end; index++) this.weights[index] = reach * (2 * random.next() - 1);
  }
}
