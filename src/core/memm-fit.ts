import wasm, { LISTS_PER_EXAMPLE, ROW_LANES } from '#generated/wasm/train/memm';
import { Random } from '../base/random.js';
import { Kernel } from './kernel.js';

const EXAMPLE_SIZE = LISTS_PER_EXAMPLE + 1;

/** Words to learn from. Their features are rows of weights, gathered in lists that many examples share. */
export interface MemmProblem {
  rowCount: number;
  /** List `l` holds the `rows` from `offsets[l]` up to `offsets[l + 1]`. */
  offsets: Int32Array;
  rows: Int32Array;
  /** For each word, four lists and then its tag. */
  examples: Int32Array;
}

export type MemmSettings = { l1: number; l2: number; dropout: number; epochs: number; seed: number };

function sharesOf({ rowCount, offsets, rows, examples }: MemmProblem): Float32Array {
  const uses = new Float64Array(rowCount);
  examples.forEach((list, index) => {
    if (index % EXAMPLE_SIZE === LISTS_PER_EXAMPLE) return;
    for (let entry = offsets[list]; entry < offsets[list + 1]; entry++) uses[rows[entry]]++;
  });
  return Float32Array.from(uses, (count) => 1 / Math.max(count, 1));
}

/** Runs `assembly/train/memm.ts`. The result is the weights' mean over the second half's epochs, `ROW_LANES` a row. */
export async function fitMemm(
  problem: MemmProblem,
  settings: MemmSettings,
  onEpoch?: () => void,
): Promise<Float32Array> {
  const { l1, l2, dropout, epochs, seed } = settings;
  const count = problem.examples.length / EXAMPLE_SIZE;
  const size = problem.rowCount * ROW_LANES;
  const { exports, arrays, at } = (await Kernel.compile(wasm)).instantiate({
    offsets: problem.offsets,
    rows: problem.rows,
    examples: problem.examples,
    shares: sharesOf(problem),
    order: Int32Array.from({ length: count }, (_, index) => index),
    weights: [Float32Array, size],
    squares: [Float32Array, size],
  });
  const { order, weights } = arrays;
  exports.configure(at.offsets, at.rows, at.shares, at.weights, at.squares);

  const random = new Random(seed);
  const averaged = Math.ceil(epochs / 2);
  const mean = new Float32Array(size);
  for (let epoch = 0; epoch < epochs; epoch++) {
    random.shuffle(order);
    exports.epoch(at.examples, at.order, count, l1, l2, dropout, 1 + random.below(2 ** 31));
    onEpoch?.();
    if (epoch < epochs - averaged) continue;
    for (let cell = 0; cell < size; cell++) mean[cell] += weights[cell] / averaged;
  }
  return mean;
}
