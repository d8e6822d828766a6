// The weights that all words share, and their gradient. They follow Adam (Kingma and Ba 2015).

import { at, get, set } from '../../lib/memory';
import {
  DIMENSIONS,
  FILTER_WEIGHTS,
  FOLDED,
  HIDDEN,
  HIDDEN_WEIGHTS,
  POOLED,
  plusProduct,
  setVector,
  vectorAt,
  WEIGHT_COUNT,
} from '../../lib/network';
import { addTo } from './vectors';

const FIRST_DECAY: f32 = 0.9;
const SECOND_DECAY: f32 = 0.995;
/** Added to Adam's moments, which would otherwise decay into slow subnormal numbers for a dead unit. */
const TINY: f32 = 1e-20;

export const gradient = memory.data(4 * WEIGHT_COUNT, 16);
export const filtersTransposed = memory.data(4 * FOLDED * DIMENSIONS, 16);
export const hiddenTransposed = memory.data(4 * HIDDEN * POOLED, 16);
const firstMoment = memory.data(4 * WEIGHT_COUNT, 16);
const secondMoment = memory.data(4 * WEIGHT_COUNT, 16);

export let weights: usize;
let stepCount = 0;

export function bindWeights(weightsAt: usize): void {
  weights = weightsAt;
  transposeWeights();
}

function transpose(target: usize, matrix: usize, rows: i32, columns: i32): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      set<f32>(target, column * rows + row, get<f32>(matrix, row * columns + column));
    }
  }
}

function transposeWeights(): void {
  transpose(filtersTransposed, at<f32>(weights, FILTER_WEIGHTS), DIMENSIONS, FOLDED);
  transpose(hiddenTransposed, at<f32>(weights, HIDDEN_WEIGHTS), POOLED, HIDDEN);
}

function blend(average: v128, value: v128, decay: f32): v128 {
  return plusProduct(plusProduct(f32x4.splat(TINY), average, f32x4.splat(decay)), value, f32x4.splat(1 - decay));
}

export function updateWeights(rate: f32): void {
  const steps = ++stepCount as f32;
  const step = f32x4.splat(
    (-rate * sqrt<f32>(1 - Mathf.pow(SECOND_DECAY, steps))) / (1 - Mathf.pow(FIRST_DECAY, steps)),
  );
  for (let index = 0; index < WEIGHT_COUNT; index += 4) {
    const slope = vectorAt(gradient, index);
    const first = blend(vectorAt(firstMoment, index), slope, FIRST_DECAY);
    const second = blend(vectorAt(secondMoment, index), f32x4.mul(slope, slope), SECOND_DECAY);
    setVector(firstMoment, index, first);
    setVector(secondMoment, index, second);
    addTo(weights, index, f32x4.div(f32x4.mul(step, first), f32x4.add(f32x4.sqrt(second), f32x4.splat(1e-6))));
  }
  memory.fill(gradient, 0, 4 * WEIGHT_COUNT);
  transposeWeights();
}
