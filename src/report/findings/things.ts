import type { Kept } from '../../annotate/annotate.js';
import type { Part } from '../../model/result.js';
import { Frequent } from './frequent.js';
import { keepClearest, type Quote } from './quotes.js';
import { thingKey } from './thing-names.js';

export const SIDES = ['positive', 'negative'] as const;
export type Side = (typeof SIDES)[number];

const MOST_KEPT = 10_000;
const MOST_SPELLINGS = 6;
const LONGEST_NAME = 100;

/** What is said of one thing. */
export class Thing {
  /** The rows that praise it, and those that blame it. */
  readonly counts = { positive: 0, negative: 0 };
  readonly quotes: Record<Side, Quote[]> = { positive: [], negative: [] };
  private readonly spellings = new Frequent(MOST_SPELLINGS, (name) => ({ name, count: 0 }));
  private readonly lastRows = { positive: -1, negative: -1 };

  constructor(readonly key: string) {}

  add(rowNumber: number, text: string, part: Part, mostQuotes: number): void {
    const side = part.label as Side;
    if (this.lastRows[side] === rowNumber) return;
    this.lastRows[side] = rowNumber;
    this.counts[side]++;
    this.spellings.count(part.text.slice(0, LONGEST_NAME)).count++;
    keepClearest(this.quotes[side], mostQuotes, text, part);
  }

  /** Its commonest spelling. */
  get name(): string {
    return this.spellings.values.reduce((best, other) => (other.count > best.count ? other : best)).name;
  }
}

/** The things that rows praise and blame, in all and in each group. */
export class Things {
  private readonly all = new Frequent(MOST_KEPT, (key) => new Thing(key));
  /** A thing's key, which has no blank, is followed by one and the group's name. */
  private readonly ofGroups = new Frequent(MOST_KEPT, (key) => new Thing(key));
  private rowCount = 0;

  add({ text, findings, group, isForeign }: Kept): void {
    this.rowCount++;
    for (const part of isForeign ? [] : findings) {
      const key = thingKey(part.text);
      this.all.count(key).add(this.rowCount, text, part, 2);
      if (group !== undefined) this.ofGroups.count(`${key} ${group}`).add(this.rowCount, text, part, 1);
    }
  }

  /** Those that the most rows blame, or praise. */
  top(side: Side, count: number, group?: string): Thing[] {
    const things =
      group === undefined
        ? this.all.values
        : this.ofGroups.values.filter(({ key }) => key.slice(key.indexOf(' ') + 1) === group);
    return things
      .filter(({ counts }) => counts[side] > 0)
      .sort(
        (one, other) =>
          other.counts[side] - one.counts[side] || other.quotes[side][0].clarity - one.quotes[side][0].clarity,
      )
      .slice(0, count);
  }

  /** Those that the most rows judge either way. */
  mostJudged(count: number): Thing[] {
    const sizeOf = ({ counts }: Thing): number => counts.positive + counts.negative;
    return this.all.values.sort((one, other) => sizeOf(other) - sizeOf(one)).slice(0, count);
  }

  get caveat(): string | undefined {
    const missed = Math.max(this.all.mostMissed, this.ofGroups.mostMissed);
    return missed > 0 ? `There are too many things to keep, so a count may be up to ${missed} too low.` : undefined;
  }
}
