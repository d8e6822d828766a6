import type { Parts } from '../../base/parts.js';
import type { FeatureRows } from '../../core/feature-row.js';
import { classSizes } from '../examples.js';
import { assignFolds, indicesWhere } from '../folds.js';
import { FEWEST_CLASS_ROWS, IDENTITY } from './calibration.js';
import { predictRows, selectRows } from './rows.js';

/** One learner, set up for some rows. It is fitted on parts of them for calibration, and last on them all. */
export interface Fitter {
  /** An uncalibrated classifier, learned from the chosen rows, which hold two classes or more. */
  fit(chosen: readonly number[]): Promise<Parts>;
  /** Whether its time grows faster than the number of rows. */
  readonly isSlow: boolean;
}

/** Four parameters need no more rows than this, so on large data one fit is enough. */
const ENOUGH_ROWS = 2000;
const MOST_ROWS = 20_000;
const FOLDS = 5;
const SLOW_LEARNER_FOLDS = 2;

/** Equal rows get equal keys, whatever the order of their sparse features; others hardly ever do. */
function rowKeys({ count, denseCount, dense, offsets, indices, values }: FeatureRows): Float64Array {
  const keys = new Float64Array(count);
  const mix = (feature: number, value: number): number =>
    Math.imul(Math.imul(feature + 1, 0x9e3779b1) >>> 7, Math.imul(feature, 0x85ebca6b) ^ (value * 65_536));
  for (let row = 0; row < count; row++) {
    for (let feature = 0; feature < denseCount; feature++) keys[row] += mix(feature, dense[row * denseCount + feature]);
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      keys[row] += mix(denseCount + indices[entry], values[entry]);
    }
  }
  return keys;
}

/** Scores of rows by classifiers that were fitted without them, from as few fits as give enough. */
export async function heldOutScores(
  fitter: Fitter,
  rows: FeatureRows,
  labels: Uint8Array,
  seed: number,
): Promise<{ scores: Float64Array; labels: Uint8Array }> {
  const sizes = classSizes(labels);
  const canCalibrate = sizes.filter((size) => size >= FEWEST_CLASS_ROWS).length > 1;
  const foldCount = fitter.isSlow ? SLOW_LEARNER_FOLDS : FOLDS;
  const folds = assignFolds(labels, rowKeys(rows), foldCount, seed);
  let scores: number[] = [];
  let scored: number[] = [];
  for (let fold = 0; canCalibrate && fold < foldCount && scored.length < ENOUGH_ROWS; fold++) {
    const kept = indicesWhere(rows.count, (row) => folds[row] !== fold);
    const keptSizes = classSizes(kept.map((row) => labels[row]));
    if (sizes.some((size, label) => size >= FEWEST_CLASS_ROWS && keptSizes[label] === 0)) continue;
    const heldOut = indicesWhere(rows.count, (row) => folds[row] === fold);
    const sample = heldOut.filter((_, rank) => rank % Math.ceil(heldOut.length / MOST_ROWS) === 0);
    const parts = { ...(await fitter.fit(kept)), calibration: Float64Array.from(IDENTITY) };
    scores = [...scores, ...(await predictRows(parts, selectRows(rows, sample), 'scores'))];
    scored = [...scored, ...sample];
  }
  return { scores: Float64Array.from(scores), labels: Uint8Array.from(scored, (row) => labels[row]) };
}
