import type { Kept } from '../../annotate/annotate.js';
import { LABELS, type Label } from '../../base/labels.js';
import { shareInterval } from '../numbers.js';

/** How the findings of some rows divide among the labels. */
export class Shares {
  rowCount = 0;
  /** The rows that are not in English. Their findings do not count. */
  foreignCount = 0;
  readonly counts = { positive: 0, neutral: 0, negative: 0 };
  /** The sum of the squares of each row's number of findings. */
  private squares = 0;

  add({ findings, isForeign }: Kept): void {
    this.rowCount++;
    if (isForeign) this.foreignCount++;
    else {
      for (const { label } of findings) this.counts[label]++;
      this.squares += findings.length ** 2;
    }
  }

  /** Adds the rows of `other`, or with -1 takes them away. */
  merge(other: Shares, sign: 1 | -1 = 1): this {
    this.rowCount += sign * other.rowCount;
    this.foreignCount += sign * other.foreignCount;
    this.squares += sign * other.squares;
    for (const label of LABELS) this.counts[label] += sign * other.counts[label];
    return this;
  }

  get total(): number {
    return this.counts.positive + this.counts.neutral + this.counts.negative;
  }

  of(label: Label): number {
    return this.counts[label] / (this.total || 1);
  }

  /** One writer's findings tend to agree, so together they count as one observation. This is Kish's effective size. */
  get observations(): number {
    return this.total ** 2 / (this.squares || 1);
  }

  intervalOf(label: Label): [low: number, high: number] {
    return shareInterval(this.of(label), this.observations);
  }
}

/** A group or a period. */
export interface Slice {
  name: string;
  shares: Shares;
}
