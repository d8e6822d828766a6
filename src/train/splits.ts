import { DataError } from '../base/errors.js';
import type { Example } from '../base/labels.js';
import { classesOf, requireTwoClasses } from './classes.js';
import { isPhrase } from './examples.js';
import { foldsOf } from './folds.js';
import { CALLBACK, integerFrom, type OptionRules } from './option-rules.js';
import type { ProgressOptions } from './progress.js';

export interface FoldOptions extends ProgressOptions {
  /** Into how many parts the examples are split; each is scored by a model trained on the others. */
  folds?: number;
}

export const FOLD_RULES: OptionRules = { folds: integerFrom(2, 1000), onProgress: CALLBACK };

export interface Split {
  training: Example[];
  heldOut: Example[];
}

/** What an experiment scores: the phrases if there are any, or else the messages. */
export function scoredExamples(examples: readonly Example[]): readonly Example[] {
  return examples.some(isPhrase) ? examples.filter(isPhrase) : examples;
}

/** Stratified folds. No text that a fold holds out is in its training part, not even as another example's. */
export function* splits(examples: readonly Example[], foldCount: number, seed: number): Generator<Split> {
  requireTwoClasses(examples, 'example');
  const scored = scoredExamples(examples);
  const folds = foldsOf(scored, foldCount, seed);
  const foldOf = new Map(scored.map(({ text }, row) => [text, folds[row]]));
  if (foldOf.size < foldCount) {
    throw new DataError(`${foldCount} folds need at least ${foldCount} different texts, and there are ${foldOf.size}`);
  }
  for (let fold = 0; fold < foldCount; fold++) {
    const training = examples.filter(({ text }) => foldOf.get(text) !== fold);
    const labels = classesOf(training);
    if (labels.length < 2) {
      throw new DataError(
        `fold ${fold + 1} leaves only ${labels} examples to train on: two classes need two different texts each`,
      );
    }
    yield { training, heldOut: scored.filter((_, row) => folds[row] === fold) };
  }
}
