import type { FeatureRows } from '../core/feature-row.js';
import { serveTasks } from '../threads/tasks.js';
import { fitClassifier } from './learners/index.js';
import type { LearnerSettings } from './learners/options.js';
import { predictRows } from './learners/rows.js';

/** One fold of a search at one point of its grid. */
export interface Trial {
  rows: FeatureRows;
  labels: Uint8Array;
  heldOut: FeatureRows;
  settings: LearnerSettings;
}

/** The probabilities of the held-out rows. This is what a search's worker threads run. */
async function trial({ rows, labels, heldOut, settings }: Trial): Promise<Float64Array> {
  return predictRows(await fitClassifier(rows, labels, settings, { labelsOnly: true }), heldOut);
}

export type TrialTasks = { trial: typeof trial };
export default serveTasks({ trial });
