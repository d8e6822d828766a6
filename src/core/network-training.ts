import wasm, * as shape from '#generated/wasm/train/network';
import { CLASS_COUNT } from '../base/labels.js';
import type { Random } from '../base/random.js';
import { Kernel } from './kernel.js';
import { DIMENSIONS, NGRAM_VALUES, WEIGHT_COUNT } from './network.js';

type Exports = NonNullable<typeof wasm.exports>;

/** What the network should say of one example. */
export interface Aim {
  /** A probability for each class. */
  target: readonly number[];
  /** Added to the logits while learning: the log of how frequent each class is where the example comes from. */
  offsets: readonly number[];
  weight: number;
}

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
    const { exports, arrays, at } = kernel.instantiate({
      vectors,
      accumulators: [Float32Array, wordCount],
      placeOfWord: [Int32Array, wordCount],
      weights: [Float32Array, WEIGHT_COUNT],
      ngrams: [Float32Array, NGRAM_VALUES],
      words: [Int32Array, shape.BATCH_WORDS],
      aim: [Float32Array, 2 * shape.OUTPUTS],
    });
    this.exports = exports;
    ({ vectors: this.vectors, weights: this.weights, ngrams: this.ngrams, words: this.words, aim: this.aim } = arrays);
    this.bind = () => exports.bind(at.vectors, at.accumulators, at.placeOfWord, at.weights, at.ngrams);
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
    this.randomise(random, 0, shape.FILTER_BIAS, 0.8 / Math.sqrt(DIMENSIONS));
    const gates = shape.FILTER_BIAS + shape.KEEP;
    for (let filter = 0; filter < shape.FILTERS; filter++)
      this.weights[gates + filter] = (3 * filter) / shape.FILTERS - 1.5;
    this.bind();
  }

  randomiseHead(random: Random): void {
    this.weights.fill(0, shape.HIDDEN_WEIGHTS);
    this.randomise(random, shape.HIDDEN_WEIGHTS, shape.HIDDEN_BIAS, 1 / Math.sqrt(shape.POOLED));
    this.randomise(random, shape.OUTPUT_WEIGHTS, shape.OUTPUT_BIAS, 1 / Math.sqrt(shape.HIDDEN));
    this.bind();
  }

  outputBiases(): number[] {
    return [...this.weights.subarray(shape.OUTPUT_BIAS, shape.OUTPUT_BIAS + CLASS_COUNT)];
  }

  /** A copy of the weights whose logits are multiplied by `scale`, with `shifts` then added. */
  adjustedWeights(scale: number, shifts: readonly number[]): Float32Array {
    const weights = this.weights.slice();
    for (let index = shape.OUTPUT_WEIGHTS; index < WEIGHT_COUNT; index++) weights[index] *= scale;
    for (const [label, shift] of shifts.entries()) weights[shape.OUTPUT_BIAS + label] += shift;
    return weights;
  }

  /** Adds the first `count` of `words` to the batch, and returns the example's loss. N-grams learn at once. */
  learn(count: number, { target, offsets, weight }: Aim, ngramRate: number): number {
    const { aim } = this;
    for (let label = 0; label < target.length; label++) {
      aim[label] = target[label];
      aim[shape.OUTPUTS + label] = offsets[label];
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
