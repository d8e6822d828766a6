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
