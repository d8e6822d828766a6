import type { AnnotatedBlock } from '../annotate/annotate.js';
import { LABELS } from '../base/labels.js';
import { counted, grouped, points } from './numbers.js';

/** What a run has done so far. */
export class Tally {
  rowCount = 0;
  emptyCount = 0;
  skippedCount = 0;
  overlongCount = 0;
  readonly counts = LABELS.map(() => 0);

  add(block: AnnotatedBlock): void {
    this.rowCount += block.rowCount;
    this.emptyCount += block.emptyCount;
    this.skippedCount += block.faults.length;
    this.overlongCount += block.overlong.length;
    for (const [label, count] of block.counts.entries()) this.counts[label] += count;
  }

  get labelledCount(): number {
    return this.counts.reduce((sum, count) => sum + count);
  }

  /** The rows that have no result, and why. */
  get exceptions(): string[] {
    return [
      this.emptyCount > 0 && `${grouped(this.emptyCount)} with no text`,
      this.overlongCount > 0 && `${grouped(this.overlongCount)} too long`,
      this.skippedCount > 0 && `${counted(this.skippedCount, 'bad record')} skipped`,
    ].filter((part) => part !== false);
  }

  /** "1,200 rows: 41.0% positive, 38.5% neutral, 20.5% negative; 3 with no text" */
  describe(): string {
    const total = this.labelledCount;
    const shares = LABELS.map((label, index) => `${points(this.counts[index] / total)}% ${label}`).join(', ');
    return [counted(this.rowCount, 'row') + (total > 0 ? `: ${shares}` : ''), ...this.exceptions].join('; ');
  }
}
