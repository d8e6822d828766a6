import { FOREIGN, LABELS, type Label, likeliest, NEGATIVE, NEUTRAL, POSITIVE } from '../base/labels.js';

export interface Result {
  /** The most probable class. */
  label: Label;
  /** P(positive) - P(negative), from -1 to 1. */
  score: number;
  /** They sum to 1, and are calibrated for equally frequent classes. */
  probabilities: Record<Label, number>;
  /** False for a text in another language. A model whose `info.englishOnly` is true then reads only its emoji and emoticons. */
  english: boolean;
}

/** A stretch of the caller's string, as UTF-16 indices; `end` is exclusive. */
export interface Place {
  start: number;
  end: number;
}

/** A sentence, or a thing that is judged, with its result. */
export interface Part extends Place, Result {
  /** As written: `text.slice(start, end)`. */
  text: string;
}

export interface WeightedToken {
  text: string;
  start: number;
  end: number;
  /** How far `Math.atanh(score)` falls without the token, from -9 to 9. Unlike the score, that does not level off near ±1. */
  weight: number;
}

export interface Explanation extends Result {
  tokens: WeightedToken[];
}

/** The result for the verdict at `offset`. */
export function toResult(verdicts: Float64Array, offset = 0): Result {
  const positive = verdicts[offset + POSITIVE];
  const neutral = verdicts[offset + NEUTRAL];
  const negative = verdicts[offset + NEGATIVE];
  return {
    label: LABELS[likeliest(verdicts, offset)],
    score: positive - negative,
    probabilities: { positive, neutral, negative },
    english: !verdicts[offset + FOREIGN],
  };
}
