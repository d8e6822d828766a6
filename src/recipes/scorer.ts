import type { PartsReader } from '../base/parts.js';
import type { PhraseWindow } from '../text/segments.js';
import type { Tokens } from '../text/tokens.js';
import type { Pooling } from './pooling.js';

/**
 * What a recipe makes of a model's parts. It is given from 1 to `MAX_SEGMENT_TOKENS` of a text's tokens at a
 * time, from `first` up to `end`, and writes one calibrated probability for each of `LABELS`. Checking the input, blank
 * and long texts, explanations and users' word lists are the same for all recipes, and are left to `Model`.
 */
export interface Scorer {
  /** With `isPooled`, the tokens are one segment of several. */
  score(tokens: Tokens, first: number, end: number, probabilities: Float64Array, isPooled?: boolean): void;
  /** Present if the model can tell the language on its way. It scores a text of one segment, if that is English. */
  scoreIfEnglish?(tokens: Tokens, probabilities: Float64Array): boolean;
  /** Present if the model has a phrase classifier. */
  scorePhrase?(tokens: Tokens, window: PhraseWindow, probabilities: Float64Array): void;
  /** Whether a phrase that is all of its text is left to `score`, so that the two agree. */
  wholePhraseIsMessage?: boolean;
  /**
   * Present if the model has a target head, which reads the tokens once for all their targets. It may decline a text,
   * whose targets are then judged by their clauses.
   */
  readTargets?(tokens: Tokens, first: number, end: number): TargetReading | undefined;
  /** Present if the model is slow, and holds a rougher one that is not. */
  quick?: Scorer;
  /** Present if several messages are scored faster together. The results equal those of `score` to the last bit. */
  batch?: Batch;
  /** Present if the model has learned how much each segment of a long text counts. */
  pooling?: Pooling;
}

/** It lasts until the scorer's next call. */
export interface TargetReading {
  /** Writes the polarity toward these tokens, and returns the log odds that they are a thing that people judge. */
  judge(first: number, end: number, probabilities: Float64Array): number;
}

export interface Batch {
  readonly capacity: number;
  /** Takes a message's features as number `slot` of the batch. */
  put(slot: number, tokens: Tokens, first: number, end: number): void;
  /** Writes the probabilities of slots 0 to `count - 1`, one message after another. */
  score(count: number, probabilities: Float64Array): void;
}

/** What `recipes/NAME/index.ts` exports. */
export interface Recipe {
  createScorer(parts: PartsReader): Promise<Scorer>;
}
