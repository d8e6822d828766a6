import type { Kept } from '../../annotate/annotate.js';
import type { Layout } from '../../records/layout/layout.js';
import type { DateOrder } from '../../records/times.js';
import type { Unit } from '../units.js';
import { Groups } from './groups.js';
import { Things } from './things.js';
import { Times } from './times.js';

export interface FindingsOptions {
  groupBy?: string;
  timeColumn?: string;
  dateOrder?: DateOrder;
}

/** What a file's results add up to, in bounded memory: by group, over time, and for opinions by thing. */
export class Findings {
  readonly groups?: Groups;
  readonly times?: Times;
  readonly things?: Things;

  constructor(
    readonly unit: Unit,
    { groupBy, timeColumn, dateOrder }: FindingsOptions,
  ) {
    if (groupBy !== undefined) this.groups = new Groups(groupBy);
    if (timeColumn !== undefined) this.times = new Times(timeColumn, dateOrder);
    if (unit.noun === 'opinion') this.things = new Things();
  }

  get needsRows(): boolean {
    return (this.groups ?? this.times ?? this.things) !== undefined;
  }

  add(rows: Kept[], { group, time }: Layout): void {
    // An option may give a column by its number.
    if (this.groups && group?.name) this.groups.column = group.name;
    if (this.times && time?.name) this.times.column = time.name;
    for (const row of rows) {
      this.groups?.add(row);
      this.times?.add(row);
      this.things?.add(row);
    }
  }
}
