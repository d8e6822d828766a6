import type { FeatureRow } from '../../core/feature-row.js';

/** Takes feature rows to calibrated probabilities, one for each of `LABELS`. */
export interface Classifier {
  /** Where the features of the next message are written. Scoring may change it. */
  readonly row: FeatureRow;
  /** The learner's own score for each class, before calibration, of the row that `score` last took. */
  readonly scores: Float64Array;
  score(probabilities: Float64Array): void;
  /** Present if several rows are scored faster together. A call of `score` above overwrites slot 0. */
  readonly batch?: {
    readonly capacity: number;
    /** Takes `row` as number `slot`. */
    put(slot: number): void;
    score(count: number, probabilities: Float64Array): void;
  };
}
