// Sums over a row of 32-bit floating-point numbers, whose length is a multiple of 4.
import { plusProduct, setVector, vectorAt } from '../network';
import { WIDTH } from './shape';

const EPSILON: f32 = 1e-12;
/** So few that a sum of 1,024 products with eight-bit weights fits in 32 bits. */
export const STEPS: f32 = 16383;
/** Adding this leaves a small number's nearest whole one in the low bits. */
const ROUNDER: f32 = 12582912;

export function sumOfLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, v128.shuffle<f32>(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function largestLane(vector: v128): f32 {
  const pairs = f32x4.pmax(vector, v128.shuffle<f32>(vector, vector, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/** What one step is worth when the row's largest magnitude takes `STEPS`. */
export function stepOf(row: usize, length: i32): f32 {
  let first = f32x4.splat(1e-20);
  let second = first;
  for (let index = 0; index < length; index += 8) {
    first = f32x4.pmax(first, f32x4.abs(vectorAt(row, index)));
    second = f32x4.pmax(second, f32x4.abs(vectorAt(row, index + 4)));
  }
  return largestLane(f32x4.pmax(first, second)) / STEPS;
}

/** The eight values from `index` on, times `factor`, as 16-bit whole numbers. */
export function inSteps(row: usize, index: i32, factor: v128): v128 {
  const low = plusProduct(f32x4.splat(ROUNDER), vectorAt(row, index), factor);
  const high = plusProduct(f32x4.splat(ROUNDER), vectorAt(row, index + 4), factor);
  return i16x8.narrow_i32x4_s(i32x4.sub(low, f32x4.splat(ROUNDER)), i32x4.sub(high, f32x4.splat(ROUNDER)));
}

/** `state = gain × standardised(state + change) + bias`. `norm` holds the gains, then the biases. */
export function addAndNormalise(state: usize, change: usize, norm: usize): void {
  let sum = f32x4.splat(0);
  let squares = sum;
  for (let index = 0; index < WIDTH; index += 4) {
    const value = f32x4.add(vectorAt(state, index), vectorAt(change, index));
    setVector(state, index, value);
    sum = f32x4.add(sum, value);
    squares = plusProduct(squares, value, value);
  }
  const mean = sumOfLanes(sum) / (WIDTH as f32);
  const factor = f32x4.splat(1 / sqrt(max<f32>(sumOfLanes(squares) / (WIDTH as f32) - mean * mean, EPSILON)));
  for (let index = 0; index < WIDTH; index += 4) {
    const standard = f32x4.mul(f32x4.sub(vectorAt(state, index), f32x4.splat(mean)), factor);
    setVector(state, index, plusProduct(vectorAt(norm, WIDTH + index), standard, vectorAt(norm, index)));
  }
}
