export { type AblateOptions, type Ablation, type AblationRow, ablate } from './ablate.js';
export type { Intervals } from './bootstrap.js';
export { type CrossValidateOptions, type CrossValidation, crossValidate } from './cross-validate.js';
export { type EvaluateOptions, type Evaluation, evaluate } from './evaluate.js';
export { exportFeatures, exportLibsvmModel } from './export.js';
export { heatMap } from './heat-map.js';
export { type ClassWeights, LEARNERS, type Learner, type LearnerOptions } from './learners/options.js';
export { type ClassMetrics, type Confusion, METRICS, type MetricName, type Metrics, metricsOf } from './metrics.js';
export type { AdaptOptions, FeatureOptions, HoldOutReport, TrainOptions } from './plan.js';
export type { Progress } from './progress.js';
export type { Calibration, CalibrationBin } from './reliability.js';
export type { FoldOptions } from './splits.js';
export {
  evaluateTagger,
  parseConll,
  type TaggedSentence,
  type TaggerEvaluation,
  type TaggerTrainingOptions,
  trainTagger,
} from './tagger/index.js';
export { train } from './train.js';
export { type TuneOptions, type Tuning, type TuningPoint, tune } from './tune.js';
