import { CLASS_COUNT } from '../../base/labels.js';
import type { Parts } from '../../base/parts.js';
import type { FeatureRows } from '../../core/feature-row.js';
import { classSizes } from '../examples.js';
import { inStage, type ProgressOptions } from '../progress.js';
import { fitCalibration, IDENTITY, storedCalibration } from './calibration.js';
import { heldOutScores } from './held-out.js';
import { createLinearFitter } from './linear.js';
import type { LearnerSettings } from './options.js';
import { createRbfFitter } from './rbf.js';

/**
 * Learns a calibrated classifier, which `createClassifier` opens. `labels` are indices of `LABELS`.
 * With `labelsOnly`, a calibration that cannot change a label is not fitted.
 */
export async function fitClassifier(
  rows: FeatureRows,
  labels: Uint8Array,
  settings: LearnerSettings,
  { labelsOnly, ...progress }: ProgressOptions & { labelsOnly?: boolean } = {},
): Promise<Parts> {
  const shape = { denseCount: rows.denseCount, sparseCount: rows.sparseCount };
  if (classSizes(labels).filter((size) => size > 0).length < 2) {
    const weights = new Float32Array(CLASS_COUNT * (1 + rows.denseCount + rows.sparseCount));
    return { kind: 'linear', weights, ...shape, calibration: storedCalibration(IDENTITY, labels) };
  }
  const fitter = await (settings.learner === 'rbf-svm' ? createRbfFitter : createLinearFitter)(rows, labels, settings);
  const skipsCalibration = labelsOnly && settings.calibration === 'temperature';
  const calibrate = async (): Promise<readonly number[]> => {
    const heldOut = await heldOutScores(fitter, rows, labels, settings.seed);
    return fitCalibration(heldOut.scores, heldOut.labels, settings.calibration === 'balanced');
  };
  const calibration = skipsCalibration ? IDENTITY : await inStage('calibration', progress, calibrate);
  const fitted = await inStage('learning', progress, () => fitter.fit(Array.from(labels.keys())));
  return { ...fitted, ...shape, calibration: storedCalibration(calibration, labels) };
}
