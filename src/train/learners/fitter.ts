import type { Parts } from '../../base/parts.js';

/** One learner, set up for some rows. It is fitted on parts of them for calibration, and last on them all. */
export interface Fitter {
  /** An uncalibrated classifier, learned from the chosen rows, which hold two classes or more. */
  fit(chosen: readonly number[]): Promise<Parts>;
  /** Whether its time grows faster than the number of rows. */
  readonly isSlow: boolean;
}
