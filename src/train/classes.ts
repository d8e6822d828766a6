import { DataError } from '../base/errors.js';
import { CLASS_COUNT, type Example, LABELS, type Label } from '../base/labels.js';

/** The examples' labels as indices of `LABELS`. */
export function labelsOf(examples: readonly Example[]): Uint8Array {
  return new Uint8Array(examples.map(({ label }) => LABELS.indexOf(label)));
}

export function classSizes(labels: Iterable<number>): number[] {
  const sizes = new Array<number>(CLASS_COUNT).fill(0);
  for (const label of labels) sizes[label]++;
  return sizes;
}

/** The classes that occur. */
export function classesOf(examples: readonly Pick<Example, 'label'>[]): Label[] {
  return LABELS.filter((label) => examples.some((example) => example.label === label));
}

export function requireTwoClasses(examples: readonly Example[], kind: string): void {
  const labels = classesOf(examples);
  if (labels.length !== 1) return;
  throw new DataError(`every ${kind} that is not blank is ${labels[0]}: training needs at least two classes`);
}
