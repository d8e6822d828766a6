import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { LABELS } from '../../base/labels.js';
import { ACTIONS } from './actions.js';
import { type Answer, REFUSED } from './answers.js';
import type { Budget } from './budget.js';

const OUTCOMES = [...LABELS, ...Object.values(ACTIONS).flatMap(({ outcome }) => outcome ?? []), REFUSED];
const SECONDS_BUCKETS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30];

/** The server's Prometheus metrics. No label takes its value from a request, so their number is bounded. */
export class Metrics {
  readonly registry = new Registry();
  /** What was answered since the last scrape. Adding to it costs a request less than the counters would. */
  private readonly unreported = new Map(OUTCOMES.map((outcome) => [outcome, 0]));

  private readonly durations = new Histogram({
    name: 'sentiwasm_http_request_duration_seconds',
    help: 'Time from a request to the end of its answer.',
    labelNames: ['route', 'status'],
    buckets: SECONDS_BUCKETS,
    registers: [this.registry],
  });

  private readonly messages = new Counter({
    name: 'sentiwasm_messages_total',
    help: 'Messages by outcome: their label, what else they were answered with, or refused within a stream.',
    labelNames: ['outcome'],
    registers: [this.registry],
  });

  private readonly inProgress = new Gauge({
    name: 'sentiwasm_http_bytes_in_progress',
    help: 'Bodies that are being received or answered, and answers that are not yet sent.',
    registers: [this.registry],
  });

  constructor(private readonly budget: Budget) {
    collectDefaultMetrics({ register: this.registry });
  }

  countRequest(route: string, status: number, seconds: number): void {
    this.durations.observe({ route, status }, seconds);
  }

  countMessages(tally: Answer['tally']): void {
    for (const outcome in tally) this.unreported.set(outcome, (this.unreported.get(outcome) ?? 0) + tally[outcome]);
  }

  scrape(): Promise<string> {
    for (const [outcome, count] of this.unreported) {
      this.messages.inc({ outcome }, count);
      this.unreported.set(outcome, 0);
    }
    this.inProgress.set(this.budget.small.used + this.budget.large.used);
    return this.registry.metrics();
  }
}
