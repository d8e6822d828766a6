import { CLASS_COUNT, type Example } from '../base/labels.js';
import { Random } from '../base/random.js';
import { labelsOf } from './classes.js';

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
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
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
