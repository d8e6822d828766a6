import { createHistogram } from 'node:perf_hooks';

const MICROSECONDS_PER_MS = 1000;

/** What the spout reports once every message is acknowledged. */
export interface SpoutFigures {
  acknowledged: number;
  replays: number;
  /** From the first acknowledgement to the last, which leaves out the time that the bolts take to start. */
  perSecond: number;
  /** From emitting a tuple to its acknowledgement. */
  medianMs: number;
  p99Ms: number;
}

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
