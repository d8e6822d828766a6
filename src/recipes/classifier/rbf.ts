import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import type { RowShape } from '../../core/feature-row.js';
import { createRbfMachine, MOST_SUPPORT_VECTORS, RBF_BATCH_CAPACITY, type SupportVectors } from '../../core/rbf.js';
import { type Grid, snapToGrid } from './grid.js';
import type { Classifier } from './index.js';

export const SMALLEST_STEP = 2 ** -14;

export type RbfModel = Grid & SupportVectors & { gamma: number };

export function readRbfModel(parts: PartsReader, { denseCount, sparseCount }: RowShape): RbfModel {
  const coefficients = parts.array('coefficients', Float64Array);
  const count = coefficients.length / 2;
  parts.check(count > 0 && count <= MOST_SUPPORT_VECTORS, 'coefficients', 'are too few or too many');
  const vectors = parts.indices('vectors', Uint16Array, count);
  return {
    gamma: parts.number('gamma', 0),
    step: parts.number('step', SMALLEST_STEP),
    scales: parts.array('scales', Float32Array, denseCount),
    classStarts: parts.offsets('classStarts', CLASS_COUNT, count),
    dense: parts.array('dense', Int16Array, count * denseCount),
    offsets: parts.offsets('offsets', sparseCount, vectors.length),
    vectors,
    values: parts.array('values', Int16Array, vectors.length),
    coefficients,
    rho: parts.array('rho', Float64Array, CLASS_COUNT),
  };
}

export interface RbfClassifier extends Classifier {
  /** LIBSVM's decision values for the pairs of classes 0-1, 0-2 and 1-2, of the row that `score` last took. */
  readonly decisions: Float64Array;
}

export async function open(parts: PartsReader, shape: RowShape, calibration: Float64Array): Promise<RbfClassifier> {
  const model = readRbfModel(parts, shape);
  const machine = await createRbfMachine(model, shape.denseCount, model.gamma * model.step * model.step, calibration);
  const batch = {
    capacity: RBF_BATCH_CAPACITY,
    put(slot: number): void {
      snapToGrid(machine.row, model);
      machine.put(slot);
    },
    score(count: number, probabilities: Float64Array): void {
      machine.score(count);
      for (let index = 0; index < CLASS_COUNT * count; index++) probabilities[index] = machine.probabilities[index];
    },
  };
  return {
    row: machine.row,
    scores: machine.scores.subarray(0, CLASS_COUNT),
    decisions: machine.decisions.subarray(0, CLASS_COUNT),
    batch,
    score(probabilities) {
      batch.put(0);
      batch.score(1, probabilities);
    },
  };
}
