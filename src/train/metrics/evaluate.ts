import { describeType } from '../../base/errors.js';
import { CLASS_COUNT, type Example, FOREIGN, LABELS, likeliest, VERDICT_LENGTH } from '../../base/labels.js';
import { Model } from '../../model/model.js';
import { checkExamples, isPhrase, labelsOf } from '../examples.js';
import { checkOptions, DEFAULT_SEED, FLAG, integerFrom, SEED } from '../option-rules.js';
import { bootstrap, type Intervals } from './bootstrap.js';
import { type Calibration, measureCalibration } from './reliability.js';
import { byLabel, type Metrics, metricsOf } from './scores.js';

export interface EvaluateOptions {
  /** How many bootstrap samples the intervals come from. The default is 1,000. */
  resamples?: number;
  seed?: number;
  /** Whether an example's `start` and `end` mark a target, as for `classifyTarget`, and not a phrase. */
  targets?: boolean;
}

/** A model's scores on some examples. */
export interface Evaluation extends Metrics {
  calibration: Calibration;
  intervals: Intervals;
}

const DEFAULT_RESAMPLES = 1000;
const RULES = { resamples: integerFrom(1, 100_000), seed: SEED, targets: FLAG };

export function checkModel(model: unknown): asserts model is Model {
  if (model instanceof Model) return;
  const given = model instanceof Promise ? 'a promise: await it' : describeType(model);
  throw new TypeError(`the model must come from load() or train(), not be ${given}`);
}

/** @internal Three probabilities for each example. */
export function predictExamples(model: Model, examples: readonly Example[], areTargets = false): Float64Array {
  const { predictor } = model;
  const verdicts = predictor.predictMany(examples.map((example) => (isPhrase(example) ? '' : example.text)));
  for (const [row, example] of examples.entries()) {
    if (!isPhrase(example)) continue;
    const { text, start, end } = example;
    const target = areTargets && model.classifyTarget(text, start, end).probabilities;
    const verdict = target ? LABELS.map((label) => target[label]) : predictor.predictPhrase(text, start, end);
    verdicts.set(verdict, VERDICT_LENGTH * row);
  }
  return verdicts.filter((_, index) => index % VERDICT_LENGTH !== FOREIGN);
}

/** `labels` are indices of `LABELS`, and `probabilities` has three for each. */
export function scorePredictions(labels: Uint8Array, probabilities: Float64Array): Metrics {
  const confusion = byLabel(() => byLabel(() => 0));
  for (const [row, gold] of labels.entries())
    confusion[LABELS[gold]][LABELS[likeliest(probabilities, CLASS_COUNT * row)]]++;
  return metricsOf(confusion);
}

export function scoreModel(model: Model, examples: readonly Example[]): Metrics {
  return scorePredictions(labelsOf(examples), predictExamples(model, examples));
}

export function evaluatePredictions(
  labels: Uint8Array,
  probabilities: Float64Array,
  { resamples = DEFAULT_RESAMPLES, seed = DEFAULT_SEED }: EvaluateOptions = {},
): Evaluation {
  const metrics = scorePredictions(labels, probabilities);
  return {
    ...metrics,
    calibration: measureCalibration(labels, probabilities),
    intervals: bootstrap(metrics, resamples, seed),
  };
}

/**
 * Scores a model on labelled messages, phrases or targets.
 * @throws DataError, naming the example, if one is malformed.
 */
export function evaluate(model: Model, examples: Iterable<Example>, options: EvaluateOptions = {}): Evaluation {
  checkModel(model);
  const checked = checkOptions(options, RULES, 'evaluate');
  const list = checkExamples(examples);
  return evaluatePredictions(labelsOf(list), predictExamples(model, list, checked.targets), checked);
}
