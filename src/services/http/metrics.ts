import { Counter, collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import { emptyTally, type Tally } from './answers.js';

const OUTCOMES = Object.keys(emptyTally()) as (keyof Tally)[];
const SECONDS_BUCKETS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30];

/** The server's Prometheus metrics. No label takes its value from a request, so their number is bounded. */
export class Metrics {
  readonly registry = new Registry();
  /** What was answered since the last scrape. Adding to it costs a request less than the counters would. */
  private unreported = emptyTally();

  private readonly durations = new Histogram({
    name: 'sentiwasm_http_request_duration_seconds',
    help: 'Time from a request to the end of its answer.',
    labelNames: ['route', 'status'],
    buckets: SECONDS_BUCKETS,
    registers: [this.registry],
  });

  private readonly messages = new Counter({
    name: 'sentiwasm_messages_total',
    help: 'Messages by outcome: their label, tagged, or refused within a stream.',
    labelNames: ['outcome'],
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  countRequest(route: string, status: number, seconds: number): void {
    this.durations.observe({ route, status }, seconds);
  }

  countMessages(tally: Tally): void {
    for (const outcome of OUTCOMES) this.unreported[outcome] += tally[outcome];
  }

  scrape(): Promise<string> {
    for (const outcome of OUTCOMES) this.messages.inc({ outcome }, this.unreported[outcome]);
    this.unreported = emptyTally();
    return this.registry.metrics();
  }
}
