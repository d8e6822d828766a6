/** The classes, in the order that every array of per-class numbers follows. */
export const LABELS = ['positive', 'neutral', 'negative'] as const;
export type Label = (typeof LABELS)[number];

export const POSITIVE = 0;
export const NEUTRAL = 1;
export const NEGATIVE = 2;
export const CLASS_COUNT = 3;

/** A labelled message. With `start` and `end`, the label is that of the phrase `text.slice(start, end)`. */
export interface Example {
  text: string;
  label: Label;
  start?: number;
  end?: number;
}
