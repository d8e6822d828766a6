export { exportFeatures, exportLibsvmModel } from './export/index.js';
export type { FoldOptions } from './folds.js';
export { type ClassWeights, LEARNERS, type Learner, type LearnerOptions } from './learners/options.js';
export type { Intervals } from './metrics/bootstrap.js';
export { type EvaluateOptions, type Evaluation, evaluate } from './metrics/evaluate.js';
export type { Calibration, CalibrationBin } from './metrics/reliability.js';
export {
  type ClassMetrics,
  type Confusion,
  METRICS,
  type MetricName,
  type Metrics,
  metricsOf,
} from './metrics/scores.js';
export type { AdaptOptions, FeatureOptions, HoldOutReport, TrainOptions } from './plan.js';
export type { Progress } from './progress.js';
export {
  evaluateTagger,
  parseConll,
  type TaggedSentence,
  type TaggerEvaluation,
  type TaggerTrainingOptions,
  trainTagger,
} from './recipes/tagger/index.js';
export { type AblateOptions, type Ablation, type AblationRow, ablate } from './search/ablate.js';
export { type CrossValidateOptions, type CrossValidation, crossValidate } from './search/cross-validate.js';
export { heatMap } from './search/heat-map.js';
export { type TuneOptions, type Tuning, type TuningPoint, tune } from './search/tune.js';
export { train } from './train.js';
