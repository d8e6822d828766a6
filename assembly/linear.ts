// A linear classifier. The weights are three f32 for each feature, one a class: the intercept's, the dense features',
// then the sparse ones'. A vector load takes all three; its fourth lane is ignored.
import { calibrate } from './lib/calibration';
import { at, get, set } from './lib/memory';

const CLASS_COUNT = 3;

function addProduct(sum: v128, weights: usize, feature: i32, value: usize): v128 {
  return f32x4.add(sum, f32x4.mul(v128.load(at<f32>(weights, CLASS_COUNT * feature)), v128.load32_splat(value)));
}

export function score(
  weights: usize,
  dense: usize,
  denseCount: i32,
  indices: usize,
  values: usize,
  count: i32,
  calibration: usize,
  scores: usize,
  probabilities: usize,
): void {
  let denseSum = v128.load(weights);
  for (let feature = 0; feature < denseCount; feature++) {
    denseSum = addProduct(denseSum, weights, 1 + feature, at<f32>(dense, feature));
  }
  let sparseSum = f32x4.splat(0);
  for (let entry = 0; entry < count; entry++) {
    sparseSum = addProduct(sparseSum, weights, 1 + denseCount + get<i32>(indices, entry), at<f32>(values, entry));
  }
  const sum = f32x4.add(denseSum, sparseSum);
  set<f64>(scores, 0, f32x4.extract_lane(sum, 0));
  set<f64>(scores, 1, f32x4.extract_lane(sum, 1));
  set<f64>(scores, 2, f32x4.extract_lane(sum, 2));
  calibrate(scores, calibration, probabilities);
}
