import type { Kept } from '../../annotate/annotate.js';
import { quoted } from '../../records/faults.js';
import { DATE_ORDERS, type DateOrder, parseTime } from '../../records/times.js';
import { counted } from '../numbers.js';
import { BY_DAY, nameOfPeriod, type Step } from './steps.js';
import { type Period, Timeline } from './timeline.js';

/** With more groups than this, none gets a timeline of its own. */
const MOST_CHARTED_GROUPS = 12;

export interface History {
  step: Step;
  periods: Period[];
  byGroup: Map<string, Period[]>;
}

/** The rows over time, if their dates are in one order of day and month. */
class Reading {
  readonly all = new Timeline();
  groups? = new Map<string, Timeline>();
  /** The first date that can be read only in this order. */
  proof?: string;

  constructor(readonly order: DateOrder) {}

  add(time: number, row: Kept): void {
    this.all.add(time, row);
    if (row.group === undefined || !this.groups) return;
    if (!this.groups.has(row.group)) this.groups.set(structuredClone(row.group), new Timeline());
    this.groups.get(row.group)?.add(time, row);
    if (this.groups.size > MOST_CHARTED_GROUPS) this.groups = undefined;
  }
}

/** The rows over time. Unless it is given, the order of day and month is the one in which every date exists. */
export class Times {
  private readonly readings: Reading[];
  private emptyCount = 0;
  private unreadCount = 0;
  private firstUnread = '';
  /** Both meanings of the first date that has two. */
  private doubt?: string;

  constructor(
    public column: string,
    order?: DateOrder,
  ) {
    this.readings = (order ? [order] : DATE_ORDERS).map((one) => new Reading(one));
  }

  add(row: Kept): void {
    const { time: cell = '', line } = row;
    const times = this.readings.map(({ order }) => parseTime(cell, order));
    const place = (): string => `${quoted(cell)} on line ${line}`;
    if (cell.trim() === '') this.emptyCount++;
    else if (times.every((time) => time === undefined) && this.unreadCount++ === 0) this.firstUnread = place();
    for (const [index, time] of times.entries()) {
      if (time === undefined) continue;
      const reading = this.readings[index];
      const other = times[times.length - 1 - index];
      reading.add(time, row);
      if (other === undefined) reading.proof ??= place();
      else if (other !== time) this.doubt ??= `${place()} may be ${dayOf(time)} or ${dayOf(other)}`;
    }
  }

  /** Why there is no history. `asksOrder`: giving the order would settle it. */
  get problem(): { message: string; asksOrder: boolean } | undefined {
    const [dayFirst, monthFirst] = this.readings.map(({ proof }) => proof);
    const where = `in ${quoted(this.column)}, `;
    if (dayFirst && monthFirst)
      return { message: `${where}${dayFirst} has the day first, but ${monthFirst} the month`, asksOrder: true };
    if (this.doubt && !dayFirst && !monthFirst) return { message: where + this.doubt, asksOrder: true };
    if (!this.reading.all.isEmpty || this.emptyCount + this.unreadCount === 0) return undefined;
    const found = this.unreadCount > 0 ? `; ${this.firstUnread} is not one` : '';
    return { message: `${where}no row has a date or a time${found}`, asksOrder: false };
  }

  /** The rows that the history lacks. */
  get leftOut(): string[] {
    return [
      this.emptyCount > 0 && `${counted(this.emptyCount, 'row')} with no time`,
      this.unreadCount > 0 &&
        `${counted(this.unreadCount, 'row')} whose time cannot be read, such as ${this.firstUnread}`,
    ].filter((part) => part !== false);
  }

  get history(): History | undefined {
    const { all, groups = [] } = this.reading;
    if (this.problem || all.isEmpty) return undefined;
    const step = all.chooseStep();
    const byGroup = new Map([...groups].map(([name, timeline]) => [name, timeline.periodsBy(step)]));
    return { step, periods: all.periodsBy(step), byGroup };
  }

  private get reading(): Reading {
    return this.readings.find(({ proof }) => proof) ?? this.readings[0];
  }
}

function dayOf(time: number): string {
  return nameOfPeriod(BY_DAY, BY_DAY.periodOf(time));
}
