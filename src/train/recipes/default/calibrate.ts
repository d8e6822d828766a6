import { CLASS_COUNT } from '../../../base/labels.js';
import { compileNetwork, Network, networkLayout } from '../../../core/network.js';
import type { LearningNetwork } from '../../../core/network-training.js';
import { MOST_ROWS_IN_TEXT } from '../../../recipes/default/encoder.js';
import type { Lesson } from './lessons.js';
import { quantiseNetwork, quantiseVectors } from './quantise.js';

const SCALES = Array.from({ length: 37 }, (_, index) => (4 + index) / 20);

/** Finds the factor on the logits under which held-out lessons are most likely, with classes weighted equally. */
export class ScaleSearch {
  private readonly losses = SCALES.map(() => 0);

  /** Takes account of lessons that `learner` has not seen. */
  async add(learner: LearningNetwork, heldOut: readonly Lesson[]): Promise<this> {
    const layout = networkLayout(quantiseVectors(learner), quantiseNetwork(learner), MOST_ROWS_IN_TEXT);
    const network = new Network((await compileNetwork()).instantiate(layout));
    const probabilities = new Float64Array(CLASS_COUNT);
    for (const { rows, aim } of heldOut) {
      network.rows.set(rows);
      network.predict(rows.length, probabilities);
      const label = aim.target.indexOf(Math.max(...aim.target));
      const present = probabilities.filter((_, other) => aim.target[other] > 0);
      for (const [index, scale] of SCALES.entries()) {
        const total = present.reduce((sum, probability) => sum + probability ** scale, 0);
        const likelihood = probabilities[label] ** scale / total + Number.MIN_VALUE;
        this.losses[index] -= Math.log(likelihood) / Math.exp(aim.offsets[label]);
      }
    }
    return this;
  }

  get best(): number {
    return SCALES[this.losses.indexOf(Math.min(...this.losses))];
  }
}
