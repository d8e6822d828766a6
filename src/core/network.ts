import wasm, { DIMENSIONS, FOLDED, NGRAM_VALUES, WEIGHT_COUNT } from '#generated/wasm/network';
import { CLASS_COUNT } from '../base/labels.js';
import type { ArrayType, PartsReader } from '../base/parts.js';
import { type Allocation, type Instance, Kernel, type Layout } from './kernel.js';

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
  const weights = parts.array('weights', Float32Array, WEIGHT_COUNT, LARGEST_WEIGHT);
  return { weights, ngrams: parts.has('ngrams') ? readQuantised(parts.section('ngrams'), NGRAM_VALUES) : undefined };
}

export type NetworkKernel = Kernel<Exports>;

export function compileNetwork(): Promise<NetworkKernel> {
  return Kernel.compile(wasm);
}

export type NetworkInstance<L extends Layout> = Instance<Exports, L>;

/** What a `Network` keeps in its instance's memory, for texts of up to `mostRows`. */
export function networkLayout(vectors: Quantised, { weights, ngrams }: NetworkParts, mostRows: number): NetworkLayout {
  const rowCount = vectors.values.length / DIMENSIONS;
  return {
    rows: [Int32Array, mostRows],
    probabilities: [Float64Array, CLASS_COUNT],
    steps: Float32Array.of(vectors.step, ngrams?.step ?? 0),
    vectors: vectors.values,
    weights,
    ngrams: ngrams?.values ?? new Int8Array(),
    rowOfWord: [Int32Array, rowCount],
    table: [Int16Array, rowCount * FOLDED],
  };
}

type NetworkLayout = Record<'vectors' | 'weights' | 'ngrams' | 'rowOfWord' | 'table', Allocation> & {
  rows: [ArrayType<Int32Array>, number];
  probabilities: [ArrayType<Float64Array>, number];
  steps: Float32Array;
};

/** The default model's arithmetic: assembly/network.ts. */
export class Network {
  /** The caller, or an encoder in the same instance, writes a text's rows here. */
  readonly rows: Int32Array;
  private readonly probabilities: Float64Array;
  private readonly rowsAt: number;
  private readonly probabilitiesAt: number;
  private readonly run: Exports['predict'];

  constructor({ exports, arrays, at }: NetworkInstance<NetworkLayout>) {
    const [vectorStep, ngramStep] = arrays.steps;
    exports.bind(at.vectors, vectorStep, at.weights, at.ngrams, ngramStep, at.rowOfWord, at.table);
    this.rows = arrays.rows;
    this.rowsAt = at.rows;
    this.probabilities = arrays.probabilities;
    this.probabilitiesAt = at.probabilities;
    this.run = exports.predict;
  }

  /** Scores the first `count` of `rows`, and leaves them overwritten. */
  predict(count: number, probabilities: Float64Array): void {
    this.run(this.rowsAt, count, this.probabilitiesAt);
    for (let label = 0; label < CLASS_COUNT; label++) probabilities[label] = this.probabilities[label];
  }
}
