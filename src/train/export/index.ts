import { DataError, UsageError } from '../../base/errors.js';
import type { Example } from '../../base/labels.js';
import type { Model } from '../../model/model.js';
import { readRbfModel } from '../../recipes/classifier/rbf.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import { checkExamples, isPhrase, labelsOf, scorableParts } from '../examples.js';
import { snapRows } from '../learners/rbf.js';
import { checkModel } from '../metrics/evaluate.js';
import { checkOptions, FLAG } from '../option-rules.js';
import { makeFeaturePlan } from '../plan.js';
import type { ClassifierInput } from '../recipes/trainer.js';
import { formatModel, formatRows } from './libsvm-format.js';

async function extract(model: Model, examples: readonly Example[]): Promise<ClassifierInput> {
  const { trainer } = await makeFeaturePlan({ recipe: model.info.recipe }, {}, 'export');
  return trainer.extractFeatures(model.file.section('scorer'), examples);
}

/** @internal */
export function hasPhraseClassifier(model: Model): boolean {
  return model.predictor.scorer.scorePhrase !== undefined;
}

/** Each example as the one row that the model's classifier reads for it. */
function oneRowEach(model: Model, examples: readonly Example[]): Example[] {
  const forPhrases = hasPhraseClassifier(model) && isPhrase(examples[0]);
  return examples.map((example, index) => {
    if (isPhrase(example) !== isPhrase(examples[0])) {
      throw new DataError(`examples[${index}] is not of the first one's kind: export messages and phrases apart`);
    }
    const parts = scorableParts(example, forPhrases);
    if (parts.length === 1 && isPhrase(parts[0]) === forPhrases) return parts[0];
    throw new DataError(`examples[${index}] has no single feature row: it must have 1 to ${MAX_SEGMENT_TOKENS} tokens`);
  });
}

/**
 * The examples as a LIBSVM data file, one line each, with the features that the model's classifier sees. The labels are
 * 0 for positive, 1 for neutral and 2 for negative. A word list laid over the model plays no part.
 */
export async function exportFeatures(model: Model, examples: Iterable<Example>): Promise<string> {
  checkModel(model);
  const list = oneRowEach(model, checkExamples(examples));
  const { rows, classifier } = await extract(model, list);
  if (classifier.parts.kind !== 'rbf') return formatRows(rows, labelsOf(list), 1);
  const grid = readRbfModel(classifier, rows);
  return formatRows(snapRows(rows, grid), labelsOf(list), grid.step);
}

/**
 * A model of the `rbf-svm` learner as a LIBSVM model file, which `svm-predict` applies to what `exportFeatures` gives.
 * LIBSVM labels by pairwise votes, without our calibration. With `phrases`, it is the model's phrase classifier.
 */
export async function exportLibsvmModel(model: Model, options: { phrases?: boolean } = {}): Promise<string> {
  checkModel(model);
  const { phrases } = checkOptions(options, { phrases: FLAG }, 'export');
  if (phrases && !hasPhraseClassifier(model)) throw new UsageError('this model has no phrase classifier');
  const probe: Example = { text: 'a', label: 'neutral', ...(phrases && { start: 0, end: 1 }) };
  const { rows, classifier } = await extract(model, [probe]);
  if (classifier.parts.kind !== 'rbf') {
    throw new UsageError('only a model of the rbf-svm learner has a LIBSVM model file, and this one is linear');
  }
  return formatModel(readRbfModel(classifier, rows), rows);
}
