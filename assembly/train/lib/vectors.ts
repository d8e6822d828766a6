import { POOLED, setVector, vectorAt } from '../../lib/network';

export const zeros = memory.data(4 * POOLED, 16);

export function addTo(array: usize, index: i32, vector: v128): void {
  setVector(array, index, f32x4.add(vectorAt(array, index), vector));
}

export function addScaled(target: usize, source: usize, factor: f32, length: i32): void {
  for (let index = 0; index < length; index += 4)
    addTo(target, index, f32x4.mul(vectorAt(source, index), f32x4.splat(factor)));
}

export function sumOfLanes(vector: v128): f32 {
  return (
    f32x4.extract_lane(vector, 0) +
    f32x4.extract_lane(vector, 1) +
    f32x4.extract_lane(vector, 2) +
    f32x4.extract_lane(vector, 3)
  );
}
