import type { Kept } from '../../annotate/annotate.js';
import { Shares, type Slice } from './shares.js';
import { BY_DAY, BY_HOUR, BY_MINUTE, BY_MONTH, nameOfPeriod, STEPS, type Step } from './steps.js';

/** Each fits a whole number of times into any step that would be shown for as long a stretch. */
const KEPT_STEPS = [BY_MINUTE, BY_HOUR, BY_DAY, BY_MONTH];
/** More than the months in all the years that are read. */
const MOST_KEPT = 4000;
const MOST_SHOWN = 62;
/** A step is widened until its periods have this many observations on average, so long as `FEWEST_SHOWN` of them remain. */
const ENOUGH_OBSERVATIONS = 10;
const FEWEST_SHOWN = 4;

export interface Period extends Slice {
  number: number;
}

/** Shares over time, in bounded memory: when there are too many periods, they are joined into longer ones. */
export class Timeline {
  private level = 0;
  private periods = new Map<number, Shares>();

  add(time: number, row: Kept): void {
    sharesAt(this.periods, KEPT_STEPS[this.level].periodOf(time)).add(row);
    if (this.periods.size <= MOST_KEPT) return;
    this.periods = this.joined(KEPT_STEPS[this.level + 1]);
    this.level++;
  }

  get isEmpty(): boolean {
    return this.periods.size === 0;
  }

  /** The finest step that the times have, that a chart has room for, and whose shares are more than noise. */
  chooseStep(): Step {
    const kept = KEPT_STEPS[this.level];
    const times = [...this.periods.keys()].sort((one, other) => one - other).map(kept.startOf);
    const { observations } = [...this.periods.values()].reduce((all, shares) => all.merge(shares), new Shares());
    const lengthBy = (step: Step): number => step.periodOf(times[times.length - 1]) - step.periodOf(times[0]) + 1;
    const holdsAll = (step: Step): boolean => times.every((time) => step.startOf(step.periodOf(time)) === time);
    // Bare dates have no hours, and bare months no days.
    const steps = STEPS.slice(STEPS.indexOf([BY_MONTH, BY_DAY].find(holdsAll) ?? kept));
    const fits = (step: Step, index: number): boolean =>
      index === steps.length - 1 ||
      (lengthBy(step) <= MOST_SHOWN &&
        (observations >= ENOUGH_OBSERVATIONS * lengthBy(step) || lengthBy(steps[index + 1]) < FEWEST_SHOWN));
    return steps.find(fits) as Step;
  }

  /** Those that have rows, in order. */
  periodsBy(step: Step): Period[] {
    return [...this.joined(step)]
      .sort(([one], [other]) => one - other)
      .map(([number, shares]) => ({ number, name: nameOfPeriod(step, number), shares }));
  }

  private joined(step: Step): Map<number, Shares> {
    const joined = new Map<number, Shares>();
    for (const [period, shares] of this.periods)
      sharesAt(joined, step.periodOf(KEPT_STEPS[this.level].startOf(period))).merge(shares);
    return joined;
  }
}

function sharesAt(periods: Map<number, Shares>, period: number): Shares {
  if (!periods.has(period)) periods.set(period, new Shares());
  return periods.get(period) as Shares;
}
