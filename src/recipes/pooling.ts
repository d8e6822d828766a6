import { CLASS_COUNT, NEGATIVE, NEUTRAL, POSITIVE } from '../base/labels.js';
import type { PartsReader } from '../base/parts.js';

/**
 * How much a segment of a long text counts. With s for its score and `place` for how much of the text has been read at
 * its end, from 0 to 1:
 *
 *   tokens × (plain + 1 - P(neutral) + clear × s⁴) × (1 + negative × P(negative)) × (1 + late × place⁴)
 */
export type Pooling = { plain: number; clear: number; negative: number; late: number };

/** For a model that has learned no rule of its own. */
export const PLAIN_POOLING: Pooling = { plain: 0.15, clear: 0, negative: 0, late: 0 };

export const POOLING_LIMITS = { least: 0.001, most: 1000 };

/** The rule in a scorer's parts, if they have one. */
export function readPooling(scorer: PartsReader): Pooling | undefined {
  if (!scorer.has('pooling')) return undefined;
  const parts = scorer.section('pooling');
  const read = (name: string): number => parts.number(name, POOLING_LIMITS.least, POOLING_LIMITS.most);
  return { plain: read('plain'), clear: read('clear'), negative: read('negative'), late: read('late') };
}

/**
 * The weighted mean of a long text's segments. A mean cannot saturate as a sum would, and the weights keep a review's
 * verdict from being drowned by its story.
 */
export class SegmentMean {
  private readonly sums = new Float64Array(CLASS_COUNT);
  private weight = 0;

  constructor(private readonly rule = PLAIN_POOLING) {}

  add(probabilities: Float64Array, offset: number, tokenCount: number, place = 0): void {
    const weight = tokenCount * weightOf(this.rule, probabilities, offset, place);
    for (let label = 0; label < CLASS_COUNT; label++) this.sums[label] += weight * probabilities[offset + label];
    this.weight += weight;
  }

  /** Takes back an `add` with the same arguments. */
  remove(probabilities: Float64Array, offset: number, tokenCount: number, place = 0): void {
    this.add(probabilities, offset, -tokenCount, place);
  }

  /** The score that the text would have with one more segment. */
  scoreWith(probabilities: Float64Array, offset: number, tokenCount: number, place = 0): number {
    const weight = tokenCount * weightOf(this.rule, probabilities, offset, place);
    const added = weight * (probabilities[offset + POSITIVE] - probabilities[offset + NEGATIVE]);
    return (this.sums[POSITIVE] - this.sums[NEGATIVE] + added) / (this.weight + weight);
  }

  write(probabilities: Float64Array): void {
    for (let label = 0; label < CLASS_COUNT; label++) probabilities[label] = this.sums[label] / this.weight;
  }
}

/** By multiplying, since `**` differs in the last bit from engine to engine. */
function fourthPower(value: number): number {
  return value * value * value * value;
}

function weightOf(rule: Pooling, probabilities: Float64Array, offset: number, place: number): number {
  const negative = probabilities[offset + NEGATIVE];
  const clarity = fourthPower(probabilities[offset + POSITIVE] - negative);
  const opinion = rule.plain + 1 - probabilities[offset + NEUTRAL] + rule.clear * clarity;
  return opinion * (1 + rule.negative * negative) * (1 + rule.late * fourthPower(place));
}
