import { CLASS_COUNT, type Example, LABELS } from '../../base/labels.js';
import type { ClassWeights } from './options.js';

/** The examples' labels as indices of `LABELS`. */
export function labelsOf(examples: readonly Example[]): Uint8Array {
  return new Uint8Array(examples.map(({ label }) => LABELS.indexOf(label)));
}

export function classSizes(labels: Iterable<number>): number[] {
  const sizes = new Array<number>(CLASS_COUNT).fill(0);
  for (const label of labels) sizes[label]++;
  return sizes;
}

export function resolveWeights(classWeights: ClassWeights, labels: Uint8Array): number[] {
  if (classWeights !== 'balanced')
    return LABELS.map((label) => (classWeights === 'none' ? 1 : (classWeights[label] ?? 1)));
  const sizes = classSizes(labels);
  return sizes.map((size) => (size > 0 ? Math.max(...sizes) / size : 1));
}
