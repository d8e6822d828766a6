import { CLASS_COUNT } from '../../base/labels.js';
import { compileNetwork, Network } from '../../core/network.js';
import type { LearningNetwork } from '../../core/network-training.js';
import { MOST_ROWS_IN_TEXT } from '../../recipes/default/encoder.js';
import type { Lesson } from './lessons.js';
import { quantiseNetwork, quantiseVectors } from './quantise.js';

const SCALES = Array.from({ length: 37 }, (_, index) => (4 + index) / 20);

/** The factor on the logits under which held-out lessons are most likely, with classes weighted equally. */
export async function bestScale(learner: LearningNetwork, heldOut: readonly Lesson[]): Promise<number> {
  const network = new Network(
    await compileNetwork(),
    quantiseVectors(learner),
    quantiseNetwork(learner),
    MOST_ROWS_IN_TEXT,
  );
  const losses = SCALES.map(() => 0);
  const probabilities = new Float64Array(CLASS_COUNT);
  for (const { rows, aim } of heldOut) {
    network.words.set(rows);
    network.predict(rows.length, probabilities);
    const label = aim.target.indexOf(Math.max(...aim.target));
    const present = probabilities.filter((_, other) => aim.target[other] > 0);
    for (const [index, scale] of SCALES.entries()) {
      const total = present.reduce((sum, probability) => sum + probability ** scale, 0);
      losses[index] -=
        Math.log(probabilities[label] ** scale / total + Number.MIN_VALUE) / Math.exp(aim.offsets[label]);
    }
  }
  return SCALES[losses.indexOf(Math.min(...losses))];
}
