import { CLASS_COUNT } from '../../../base/labels.js';
import type { NetworkParts, Quantised } from '../../../core/network.js';
import type { LearningNetwork } from '../../../core/network-training.js';

const VECTOR_STEP = 1 / 32;
const NGRAM_STEP = 1 / 96;
const NGRAM_SIZE = CLASS_COUNT + 1;

/** A change to a network's logits: they are multiplied by `scale`, and then `shifts` are added. */
export interface Adjustment {
  scale: number;
  shifts: readonly number[];
}

const UNADJUSTED: Adjustment = { scale: 1, shifts: [0, 0, 0] };

function quantise(numbers: Float32Array, step: number): Int8Array {
  const values = new Int8Array(numbers.length);
  for (let index = 0; index < numbers.length; index++) {
    values[index] = Math.max(-127, Math.min(Math.round(numbers[index] / step), 127));
  }
  return values;
}

export function restore({ values, step }: Quantised): Float32Array {
  const numbers = new Float32Array(values.length);
  for (let index = 0; index < values.length; index++) numbers[index] = values[index] * step;
  return numbers;
}

export function quantiseVectors(network: LearningNetwork): Quantised {
  return { values: quantise(network.vectors, VECTOR_STEP), step: VECTOR_STEP };
}

export function quantiseNetwork(network: LearningNetwork, { scale, shifts }: Adjustment = UNADJUSTED): NetworkParts {
  const values = quantise(network.ngrams, NGRAM_STEP);
  for (let index = CLASS_COUNT; index < values.length; index += NGRAM_SIZE) values[index] = 0;
  const ngrams = values.some((value) => value !== 0) ? { values, step: NGRAM_STEP * scale } : undefined;
  return { weights: network.adjustedWeights(scale, shifts), ngrams };
}
