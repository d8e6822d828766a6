import { CLASS_COUNT, likeliest } from '../../base/labels.js';
import { classSizes } from '../examples.js';
import { ratio } from './scores.js';

/** The predictions whose label has a probability from `from` up to `to`. */
export interface CalibrationBin {
  from: number;
  to: number;
  /** Their share of all examples. */
  share: number;
  /** Their mean probability, and how often they are right. */
  confidence: number;
  accuracy: number;
}

/** How well probabilities match outcomes, with every class given the same total weight. */
export interface Calibration {
  /** The expected calibration error: the gap between confidence and accuracy, averaged over the bins by share. */
  error: number;
  /** The bins that are not empty. */
  bins: CalibrationBin[];
}

const BIN_COUNT = 10;

export function measureCalibration(labels: Uint8Array, probabilities: Float64Array): Calibration {
  const sizes = classSizes(labels);
  const classCount = sizes.filter((size) => size > 0).length;
  const sums = Array.from({ length: BIN_COUNT }, () => ({ share: 0, confidence: 0, right: 0 }));
  for (const [row, gold] of labels.entries()) {
    const label = likeliest(probabilities, CLASS_COUNT * row);
    const confidence = probabilities[CLASS_COUNT * row + label];
    const weight = 1 / (classCount * sizes[gold]);
    const sum = sums[Math.min(BIN_COUNT - 1, Math.floor(confidence * BIN_COUNT))];
    sum.share += weight;
    sum.confidence += weight * confidence;
    if (label === gold) sum.right += weight;
  }
  const bins = sums.map(({ share, confidence, right }, bin) => ({
    from: bin / BIN_COUNT,
    to: (bin + 1) / BIN_COUNT,
    share,
    confidence: ratio(confidence, share),
    accuracy: ratio(right, share),
  }));
  return {
    error: sums.reduce((error, { confidence, right }) => error + Math.abs(confidence - right), 0),
    bins: bins.filter(({ share }) => share > 0),
  };
}
