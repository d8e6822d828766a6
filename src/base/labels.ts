/** The classes, in the order that every array of per-class numbers follows. */
export const LABELS = ['positive', 'neutral', 'negative'] as const;
export type Label = (typeof LABELS)[number];

export const POSITIVE = 0;
export const NEUTRAL = 1;
export const NEGATIVE = 2;
export const CLASS_COUNT = 3;

/** The likeliest class of row `row`, among three probabilities a row. A tie goes to neutral, then to positive. */
export function labelAt(probabilities: Float64Array, row: number): number {
  const at = CLASS_COUNT * row;
  const polar = probabilities[at + POSITIVE] >= probabilities[at + NEGATIVE] ? POSITIVE : NEGATIVE;
  return probabilities[at + NEUTRAL] >= probabilities[at + polar] ? NEUTRAL : polar;
}

/** A labelled message. With `start` and `end`, the label is that of the phrase `text.slice(start, end)`. */
export interface Example {
  text: string;
  label: Label;
  start?: number;
  end?: number;
}
