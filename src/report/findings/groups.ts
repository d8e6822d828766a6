import type { Kept } from '../../annotate/annotate.js';
import { grouped } from '../numbers.js';
import { Frequent } from './frequent.js';
import { Shares, type Slice } from './shares.js';

const MOST_KEPT = 20_000;

/** The shares of each value of a column. */
export class Groups {
  private readonly all = new Shares();
  private readonly groups = new Frequent<Slice>(MOST_KEPT, (name) => ({ name, shares: new Shares() }));

  constructor(public column: string) {}

  add(row: Kept): void {
    this.all.add(row);
    this.groups.count(row.group ?? '').shares.add(row);
  }

  /** The groups with the most findings, from the most negative to the least. */
  largest(count: number): Slice[] {
    return this.groups.values
      .sort(({ shares: one }, { shares: other }) => other.total - one.total || other.rowCount - one.rowCount)
      .slice(0, count)
      .sort((one, other) => other.shares.of('negative') - one.shares.of('negative'));
  }

  /** `largest`, and then all other rows as one. */
  listed(count: number): Slice[] {
    const largest = this.largest(count);
    const shares = largest.reduce((left, group) => left.merge(group.shares, -1), new Shares().merge(this.all));
    const rest =
      this.groups.mostMissed > 0 ? 'the rest' : `${grouped(this.groups.values.length - largest.length)} more`;
    return shares.rowCount > 0 ? [...largest, { name: `(${rest})`, shares }] : largest;
  }

  get caveat(): string | undefined {
    const { mostMissed } = this.groups;
    if (mostMissed === 0) return undefined;
    return `There are over ${grouped(MOST_KEPT)} groups, so up to ${grouped(mostMissed)} of a group's rows may be counted among the rest.`;
  }
}
