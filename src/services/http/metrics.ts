import { Counter, collectDefaultMetrics, Histogram, Registry } from 'prom-client';
import { LABELS } from '../../base/labels.js';
import { emptyTally, type Tally } from './answers.js';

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

  countMessages({ labels, tagged, refused }: Tally): void {
    for (let label = 0; label < labels.length; label++) this.unreported.labels[label] += labels[label];
    this.unreported.tagged += tagged;
    this.unreported.refused += refused;
  }

  scrape(): Promise<string> {
    const { labels, tagged, refused } = this.unreported;
    this.unreported = emptyTally();
    for (const [index, outcome] of LABELS.entries()) this.messages.inc({ outcome }, labels[index]);
    this.messages.inc({ outcome: 'tagged' }, tagged);
    this.messages.inc({ outcome: 'refused' }, refused);
    return this.registry.metrics();
  }
}
