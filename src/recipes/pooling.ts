import { CLASS_COUNT, NEGATIVE, NEUTRAL, POSITIVE } from '../base/labels.js';

/** What a wholly neutral segment counts for, beside 1 more for a wholly opinionated one. */
const NEUTRAL_SEGMENT_WEIGHT = 0.15;

/**
 * The mean of a long text's segments. A mean cannot saturate as a sum would, and segments count for more the longer
 * and the more opinionated they are, so that a review's verdict is not drowned by its story.
 */
export class SegmentMean {
  private readonly sums = new Float64Array(CLASS_COUNT);
  private weight = 0;

  add(probabilities: Float64Array, offset: number, tokenCount: number): void {
    const weight = weightOf(probabilities, offset, tokenCount);
    for (let label = 0; label < CLASS_COUNT; label++) this.sums[label] += weight * probabilities[offset + label];
    this.weight += weight;
  }

  /** Takes back an `add` with the same arguments. */
  remove(probabilities: Float64Array, offset: number, tokenCount: number): void {
    this.add(probabilities, offset, -tokenCount);
  }

  /** The score that the text would have with one more segment. */
  scoreWith(probabilities: Float64Array, offset: number, tokenCount: number): number {
    const weight = weightOf(probabilities, offset, tokenCount);
    const added = weight * (probabilities[offset + POSITIVE] - probabilities[offset + NEGATIVE]);
    return (this.sums[POSITIVE] - this.sums[NEGATIVE] + added) / (this.weight + weight);
  }

  write(probabilities: Float64Array): void {
    for (let label = 0; label < CLASS_COUNT; label++) probabilities[label] = this.sums[label] / this.weight;
  }
}

function weightOf(probabilities: Float64Array, offset: number, tokenCount: number): number {
  return tokenCount * (NEUTRAL_SEGMENT_WEIGHT + 1 - probabilities[offset + NEUTRAL]);
}
