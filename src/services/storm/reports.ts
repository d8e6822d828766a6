import { REPORT_MARK } from './component.js';
import type { SpoutFigures } from './meter.js';

export interface Summary extends SpoutFigures {
  /** For each bolt, the time from parsed tuples to written answers, by message. */
  microsecondsByBolt: Record<string, number>;
}

type SpoutReport = SpoutFigures & { task: number; tasks: number };
type BoltReport = { component: string; task: number; messages: number; busyMs: number };

/** Gathers the figures that the components write to Storm's log. */
export class Reports {
  private readonly spouts = new Map<number, SpoutReport>();
  private readonly bolts = new Map<number, BoltReport>();

  /** Says whether the line was a report. */
  read(line: string): boolean {
    const start = line.indexOf(`${REPORT_MARK}{`);
    if (start < 0) return false;
    const report: SpoutReport | BoltReport = JSON.parse(line.slice(start + REPORT_MARK.length));
    if ('acknowledged' in report) this.spouts.set(report.task, report);
    else this.bolts.set(report.task, report);
    return true;
  }

  /** Whether every task of the spout has had all its messages acknowledged. */
  get isDone(): boolean {
    const [first] = this.spouts.values();
    return first !== undefined && this.spouts.size >= first.tasks;
  }

  summary(): Summary {
    const spouts = [...this.spouts.values()];
    const bolts = [...this.bolts.values()].filter(({ messages }) => messages > 0);
    const times = bolts.map(({ component }) => {
      const tasks = bolts.filter((bolt) => bolt.component === component);
      return [component, (1000 * total(tasks, 'busyMs')) / total(tasks, 'messages')];
    });
    return {
      acknowledged: total(spouts, 'acknowledged'),
      replays: total(spouts, 'replays'),
      perSecond: total(spouts, 'perSecond'),
      medianMs: Math.max(...spouts.map(({ medianMs }) => medianMs)),
      p99Ms: Math.max(...spouts.map(({ p99Ms }) => p99Ms)),
      microsecondsByBolt: Object.fromEntries(times),
    };
  }
}

function total<Name extends string>(reports: Record<Name, number>[], name: Name): number {
  return reports.reduce((sum, report) => sum + report[name], 0);
}
