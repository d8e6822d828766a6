import { CLASS_COUNT, type Example } from '../../base/labels.js';
import { checkExamples, labelsOf } from '../examples.js';
import { FOLD_RULES, type FoldOptions, scoredExamples, splits } from '../folds.js';
import { type Evaluation, evaluatePredictions, predictExamples, scorePredictions } from '../metrics/evaluate.js';
import type { Metrics } from '../metrics/scores.js';
import { makePlan, type Plan, type TrainOptions } from '../plan.js';
import { startStage } from '../progress.js';
import { fitModel } from '../train.js';

export type CrossValidateOptions = TrainOptions & FoldOptions;

/** The scores of all held-out predictions together, and of each fold's. */
export interface CrossValidation extends Evaluation {
  folds: Metrics[];
}

export const DEFAULT_FOLDS = 10;

export async function runFolds(
  examples: readonly Example[],
  plan: Plan,
  foldCount: number,
  onFold: () => void,
): Promise<CrossValidation> {
  const labels = new Uint8Array(scoredExamples(examples).length);
  const probabilities = new Float64Array(CLASS_COUNT * labels.length);
  const folds: Metrics[] = [];
  let done = 0;
  for (const { training, heldOut } of splits(examples, foldCount, plan.options.seed)) {
    const gold = labelsOf(heldOut);
    const predicted = predictExamples(await fitModel(training, plan), heldOut);
    labels.set(gold, done);
    probabilities.set(predicted, CLASS_COUNT * done);
    done += gold.length;
    folds.push(scorePredictions(gold, predicted));
    onFold();
  }
  return { ...evaluatePredictions(labels, probabilities, { seed: plan.options.seed }), folds };
}

/**
 * Stratified k-fold cross-validation, 10-fold by default. Each fold's model is trained from the texts up, so nothing
 * is fitted on what it scores. If any example is a phrase, the phrases are scored and the messages only train.
 */
export async function crossValidate(
  examples: Iterable<Example>,
  options: CrossValidateOptions = {},
): Promise<CrossValidation> {
  const plan = await makePlan(options, FOLD_RULES);
  const list = checkExamples(examples);
  const { folds = DEFAULT_FOLDS, onProgress } = options;
  return runFolds(list, plan, folds, startStage('cross-validation', folds, onProgress));
}
