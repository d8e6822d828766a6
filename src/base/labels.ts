/** The classes, in the order that every array of per-class numbers follows. */
export const LABELS = ['positive', 'neutral', 'negative'] as const;
export type Label = (typeof LABELS)[number];

export const POSITIVE = 0;
export const NEUTRAL = 1;
export const NEGATIVE = 2;
export const CLASS_COUNT = 3;

/** The likeliest class of the three probabilities at `offset`. A tie goes to neutral, then to positive. */
export function likeliest(probabilities: Float64Array, offset: number): number {
  const polar = probabilities[offset + POSITIVE] >= probabilities[offset + NEGATIVE] ? POSITIVE : NEGATIVE;
  return probabilities[offset + NEUTRAL] >= probabilities[offset + polar] ? NEUTRAL : polar;
}

/**
 * A verdict is a text's result as bare numbers. Those of many texts lie in one array, a row for each:
 *
 *   [ P(positive) ][ P(neutral) ][ P(negative) ][ 1 if the text is not English, else 0 ]
 */
export const VERDICT_LENGTH = CLASS_COUNT + 1;
export const FOREIGN = CLASS_COUNT;

export function labelAt(verdicts: Float64Array, row: number): number {
  return likeliest(verdicts, VERDICT_LENGTH * row);
}

/** A labelled message. With `start` and `end`, the label is that of the phrase `text.slice(start, end)`. */
export interface Example {
  text: string;
  label: Label;
  start?: number;
  end?: number;
}
