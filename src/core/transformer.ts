import wasm, {
  FIRST_FLOATS,
  HEAD_FLOATS,
  LAYER_FLOATS,
  LAYER_KEPT,
  LAYER_WEIGHTS,
  MOST_PIECES,
  WIDTH,
} from '#generated/wasm/transformer';
import { CLASS_COUNT } from '../base/labels.js';
import type { PartsReader } from '../base/parts.js';
import { Kernel } from './kernel.js';

export { MOST_PIECES, WIDTH };

type Exports = NonNullable<typeof wasm.exports>;
type Head = 'message' | 'target';

const MOST_LAYERS = 12;

/** The encoder of the accurate model, and its two heads: assembly/transformer.ts. */
export class Transformer {
  /** The caller writes its pieces' rows here. */
  readonly rows: Int32Array;
  /** The mean state of the pieces that were judged last. */
  readonly mean: Float32Array;
  readonly rowCount: number;
  private readonly exports: Exports;
  private readonly at: Record<Head | 'rows' | 'mean' | 'probabilities', number>;
  private readonly probabilities: Float64Array;

  static async open(parts: PartsReader): Promise<Transformer> {
    return new Transformer(await Kernel.compile(wasm), parts);
  }

  private constructor(kernel: Kernel<Exports>, parts: PartsReader) {
    const layers = parts.integer('layers', 0, MOST_LAYERS);
    const weights = parts.array('weights', Int8Array, layers * LAYER_WEIGHTS);
    const wordSteps = parts.array('wordSteps', Float32Array);
    const { exports, arrays, at } = kernel.instantiate({
      rows: [Int32Array, MOST_PIECES],
      mean: [Float32Array, WIDTH],
      probabilities: [Float64Array, CLASS_COUNT],
      words: parts.array('words', Uint8Array, (wordSteps.length * WIDTH) / 2),
      wordSteps,
      weights: [Int16Array, weights.length],
      kept: parts.indices('kept', Uint8Array, WIDTH / 2, layers * LAYER_KEPT),
      floats: parts.array('floats', Float32Array, FIRST_FLOATS + layers * LAYER_FLOATS),
      message: parts.array('message', Float32Array, HEAD_FLOATS),
      target: parts.array('target', Float32Array, HEAD_FLOATS),
    });
    arrays.weights.set(weights);
    exports.bind(at.words, at.wordSteps, at.weights, at.kept, at.floats, layers);
    this.exports = exports;
    this.at = at;
    this.rows = arrays.rows;
    this.mean = arrays.mean;
    this.rowCount = wordSteps.length;
    this.probabilities = arrays.probabilities;
  }

  /** Reads the first `count` of `rows`. */
  encode(count: number): void {
    this.exports.encode(this.at.rows, count);
  }

  /** Judges the pieces from `first` up to `end`, and returns the log odds that they are a thing that people judge. */
  judge(head: Head, first: number, end: number, probabilities: Float64Array): number {
    this.exports.pool(first, end, this.at.mean);
    const thing = this.exports.judge(this.at.mean, this.at[head], this.at.probabilities);
    probabilities.set(this.probabilities);
    return thing;
  }
}
