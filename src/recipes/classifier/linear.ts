import { CLASS_COUNT } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import type { RowShape } from '../../core/feature-row.js';
import { createLinearMachine } from '../../core/linear.js';
import type { Classifier } from './index.js';

export async function open(parts: PartsReader, shape: RowShape, calibration: Float64Array): Promise<Classifier> {
  const weights = parts.array('weights', Float32Array, CLASS_COUNT * (1 + shape.denseCount + shape.sparseCount));
  const machine = await createLinearMachine(weights, shape.denseCount, calibration);
  return {
    row: machine.row,
    scores: machine.scores,
    score(probabilities) {
      machine.score();
      for (let label = 0; label < CLASS_COUNT; label++) probabilities[label] = machine.probabilities[label];
    },
  };
}
