import { get, set } from './memory';

/**
 * Writes softmax(scale * scores + biases) for the three classes. `calibration` holds the three biases, then the scale;
 * all arrays are f64. The exponential is computed here since those of JavaScript engines differ in the last bit.
 */
export function calibrate(scores: usize, calibration: usize, probabilities: usize): void {
  const scale = get<f64>(calibration, 3);
  const first = scale * get<f64>(scores, 0) + get<f64>(calibration, 0);
  const second = scale * get<f64>(scores, 1) + get<f64>(calibration, 1);
  const third = scale * get<f64>(scores, 2) + get<f64>(calibration, 2);
  const largest = max(first, max(second, third));
  const firstShare = Math.exp(first - largest);
  const secondShare = Math.exp(second - largest);
  const thirdShare = Math.exp(third - largest);
  const total = firstShare + secondShare + thirdShare;
  set<f64>(probabilities, 0, firstShare / total);
  set<f64>(probabilities, 1, secondShare / total);
  set<f64>(probabilities, 2, thirdShare / total);
}
