import { DataError } from '../base/errors.js';
import type { Example } from '../base/labels.js';
import { isPhrase } from './examples.js';
import { assignFolds } from './folds.js';
import { labelsOf } from './learners/classes.js';
import { CALLBACK, integerFrom, type OptionRules } from './option-rules.js';

/** `done` of the `total` models of a stage have been trained and scored. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export interface FoldOptions {
  /** Into how many parts the examples are split; each is scored by a model trained on the others. */
  folds?: number;
  onProgress?: (progress: Progress) => void;
}

export const FOLD_RULES: OptionRules = { folds: integerFrom(2, 1000), onProgress: CALLBACK };

/** Reports that none of `total` steps is done, and returns the function that reports each further one. */
export function startStage(stage: string, total: number, onProgress: FoldOptions['onProgress']): () => void {
  let done = 0;
  onProgress?.({ stage, done, total });
  return () => onProgress?.({ stage, done: ++done, total });
}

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
  const scored = scoredExamples(examples);
  const texts = scored.map(({ text }) => text);
  const folds = assignFolds(labelsOf(scored), texts, foldCount, seed);
  const foldOf = new Map(texts.map((text, row) => [text, folds[row]]));
  if (foldOf.size < foldCount) {
    throw new DataError(`${foldCount} folds need at least ${foldCount} different texts, and there are ${foldOf.size}`);
  }
  for (let fold = 0; fold < foldCount; fold++) {
    const training = examples.filter(({ text }) => foldOf.get(text) !== fold);
    const labels = new Set(training.map(({ label }) => label));
    if (labels.size < 2) {
      throw new DataError(
        `fold ${fold + 1} leaves only ${[...labels]} examples to train on: two classes need two different texts each`,
      );
    }
    yield { training, heldOut: scored.filter((_, row) => folds[row] === fold) };
  }
}
