/** The figures of a run: the components write them to Storm's log, and `storm local` gathers them. */
import { createHistogram } from 'node:perf_hooks';
import { logFrame, type Setup } from './component.js';

const REPORT_MARK = 'sentiwasm-report ';
/** Set to true in a topology's configuration, it has the components log their figures. */
const REPORT_SETTING = 'sentiwasm.report';
const MICROSECONDS_PER_MS = 1000;

/** What the spout reports once every message is acknowledged. */
interface SpoutFigures {
  acknowledged: number;
  replays: number;
  /** From the first acknowledgement to the last, which leaves out the time that the bolts take to start. */
  perSecond: number;
  /** From emitting a tuple to its acknowledgement. */
  medianMs: number;
  p99Ms: number;
}

export interface Summary extends SpoutFigures {
  /** For each bolt, the time from parsed tuples to written answers, by message. */
  microsecondsByBolt: Record<string, number>;
}

type SpoutReport = SpoutFigures & { task: number; tasks: number };
type BoltReport = { component: string; task: number; messages: number; busyMs: number };

/** Times a spout's tuples. */
export class Meter {
  replays = 0;
  private acknowledged = 0;
  private first?: { at: number; count: number };
  private lastAt = 0;
  private readonly latencies = createHistogram();

  acknowledge(count: number, emittedAt: number): void {
    this.lastAt = performance.now();
    this.first ??= { at: this.lastAt, count };
    this.acknowledged += count;
    this.latencies.record(Math.ceil((this.lastAt - emittedAt) * MICROSECONDS_PER_MS) || 1);
  }

  figures(): SpoutFigures {
    const { acknowledged, replays, first = { at: 0, count: 0 } } = this;
    return {
      acknowledged,
      replays,
      perSecond: (1000 * (acknowledged - first.count)) / (this.lastAt - first.at) || 0,
      medianMs: this.latencies.percentile(50) / MICROSECONDS_PER_MS,
      p99Ms: this.latencies.percentile(99) / MICROSECONDS_PER_MS,
    };
  }
}

/** The frame that logs a component's figures, if the topology asks for them. */
export function reportFrame({ conf, context }: Setup, figures: object): string {
  if (conf[REPORT_SETTING] !== true) return '';
  return logFrame(
    'info',
    REPORT_MARK + JSON.stringify({ component: context.componentid, task: context.taskid, ...figures }),
  );
}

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
