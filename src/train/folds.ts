/** Splits examples into parts to train on and parts to score. */

import { DataError } from '../base/errors.js';
import { CLASS_COUNT, type Example } from '../base/labels.js';
import { Random } from '../base/random.js';
import { classesOf, isPhrase, labelsOf, requireTwoClasses } from './examples.js';
import { CALLBACK, integerFrom, type OptionRules } from './option-rules.js';
import type { ProgressOptions } from './progress.js';

/**
 * Deals rows into folds that each have about the same number of every class. Rows with the same key (repeats, or
 * phrases of one message) share a fold, since a model that has seen one has as good as seen the others.
 */
export function assignFolds(labels: Uint8Array, keys: ArrayLike<unknown>, foldCount: number, seed: number): Int32Array {
  const groups = groupBy(labels.keys(), (row) => keys[row]);
  const folds = new Int32Array(labels.length);
  const sizes = new Int32Array(foldCount);
  const classSizes = Array.from({ length: CLASS_COUNT }, () => new Int32Array(foldCount));
  const largestFirst = new Random(seed).shuffle(groups).sort((one, other) => other.length - one.length);
  for (const group of largestFirst) {
    const fold = emptiestFold(classSizes[labels[group[0]]], sizes);
    for (const row of group) {
      folds[row] = fold;
      sizes[fold]++;
      classSizes[labels[row]][fold]++;
    }
  }
  return folds;
}

/** Each example's fold. Copies of a message, and the phrases in it, share one. */
export function foldsOf(examples: readonly Example[], foldCount: number, seed: number): Int32Array {
  const texts = examples.map(({ text }) => text);
  return assignFolds(labelsOf(examples), texts, foldCount, seed);
}

/** The items in groups that have one key, in the order in which the keys first occur. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[][] {
  return [...Map.groupBy(items, keyOf).values()];
}

/** The fold with the fewest rows of a class; of several such, the one with the fewest rows in all. */
function emptiestFold(classSizes: Int32Array, sizes: Int32Array): number {
  let best = 0;
  for (let fold = 1; fold < sizes.length; fold++) {
    if ((classSizes[fold] - classSizes[best] || sizes[fold] - sizes[best]) < 0) best = fold;
  }
  return best;
}

/** The numbers below `count` that pass `test`. */
export function indicesWhere(count: number, test: (index: number) => boolean): number[] {
  const indices: number[] = [];
  for (let index = 0; index < count; index++) if (test(index)) indices.push(index);
  return indices;
}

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
