/** One stay in the consumer group. It ends at the first failure, and leaves nothing behind but its commits. */

import { setTimeout as sleep } from 'node:timers/promises';
import {
  type BaseOptions,
  type Consumer,
  compatibilityPartitioner,
  ListOffsetTimestamps,
  type MessagesStream,
  ProduceAcks,
  Producer,
} from '@platformatic/kafka';
import type { Model } from '../../model/model.js';
import { CommittedConsumer } from './committed-consumer.js';
import { isOffsetOutOfRange } from './faults.js';
import { answerRecords, type Incoming, type Outgoing, type Routing, requestsOf } from './records.js';

const BATCH_RECORDS = 2048;
const FETCH_BYTES = 2 ** 20;
const FETCH_WAIT_MS = 500;
const COMMIT_EVERY_MS = 500;
const HEARTBEAT_MS = 1000;
/** How long the group waits for a member that has died. */
const SESSION_TIMEOUT_MS = 10_000;
/** Under the client's 30 s for any request, since a request to join waits this long at most. */
const REBALANCE_TIMEOUT_MS = 20_000;
const CLOSE_MS = 5000;
const RETRIES = { retries: 3, retryDelay: 300 };
const NO_LEADER_EPOCH = -1;

export interface SessionOptions extends Routing {
  client: BaseOptions;
  model: Model;
  from: string;
  group: string;
  /** Where to begin in a partition for which the group has no offset. */
  start: 'earliest' | 'latest';
  log(line: string): void;
}

export interface Counts {
  results: number;
  deadLetters: number;
}

type Stream = MessagesStream<Buffer, Buffer, Buffer, Buffer>;

export class Session {
  private readonly consumer: Consumer;
  private readonly producer: Producer;
  /** The next offset of each partition, once the broker has acknowledged everything before it. */
  private readonly uncommitted = new Map<number, bigint>();
  private writing: Promise<void> = Promise.resolve();
  private committing?: Promise<void>;
  private stream?: Stream;
  private failure?: unknown;

  constructor(
    private readonly options: SessionOptions,
    private readonly counts: Counts,
  ) {
    this.consumer = new CommittedConsumer({
      ...options.client,
      ...RETRIES,
      groupId: options.group,
      autocommit: false,
      maxBytes: FETCH_BYTES,
      maxWaitTime: FETCH_WAIT_MS,
      highWaterMark: BATCH_RECORDS,
      heartbeatInterval: HEARTBEAT_MS,
      sessionTimeout: SESSION_TIMEOUT_MS,
      rebalanceTimeout: REBALANCE_TIMEOUT_MS,
    });
    // This partitioner puts a key where Kafka's Java client would.
    this.producer = new Producer({
      ...options.client,
      ...RETRIES,
      acks: ProduceAcks.ALL,
      partitioner: compatibilityPartitioner,
    });
    this.consumer.on('error', this.fail);
    // The client sends no more heartbeats after one has failed.
    this.consumer.on('consumer:heartbeat:error', ({ error }) => this.fail(error));
    this.consumer.on('consumer:group:join', () =>
      options.log(`reading ${options.from}, partitions [${this.partitions()}]`),
    );
  }

  /** Checks that the brokers answer and the topics exist. Those to write are created if the cluster allows it. */
  async connect(): Promise<void> {
    const { from, to, deadLetter } = this.options;
    await this.consumer.metadata({ topics: [from] });
    await this.producer.metadata({ topics: [to, deadLetter], autocreateTopics: true });
  }

  /** Works until `signal` aborts, then writes and commits what it has begun. */
  async run(signal: AbortSignal): Promise<void> {
    const stream = await this.consumer.consume({
      topics: [this.options.from],
      mode: 'committed',
      fallbackMode: this.options.start,
    });
    this.stream = stream.on('error', this.fail);
    if (this.options.start === 'latest') stream.once('offsets', () => this.commitStart(stream));
    const stop = (): unknown => stream.destroy();
    const timer = setInterval(() => this.commit(), COMMIT_EVERY_MS);
    signal.addEventListener('abort', stop);
    try {
      if (!signal.aborted && !this.failure) await this.relay(stream);
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    } finally {
      signal.removeEventListener('abort', stop);
      clearInterval(timer);
    }
    await this.writing;
    await this.committing;
    await this.commit();
    if (this.failure && isOffsetOutOfRange(this.failure)) await this.skipDeleted();
    if (this.failure) throw this.failure;
  }

  /** Leaves the group, if the brokers answer in time. */
  async close(): Promise<void> {
    this.stream?.destroy();
    const closing = Promise.allSettled([this.consumer.close(true), this.producer.close()]);
    await Promise.race([closing, sleep(CLOSE_MS, undefined, { ref: false })]);
  }

  private readonly fail = (error: unknown): void => {
    this.failure ??= error;
    this.stream?.destroy();
  };

  /** A batch is classified while the one before it is written. Writes never overlap, so each key keeps its order. */
  private async relay(stream: Stream): Promise<void> {
    for await (const first of stream) {
      const records = withBuffered(first, stream);
      const answers = answerRecords(records, this.options.model, this.options);
      await this.writing;
      if (this.failure) return;
      this.writing = this.write(records, answers).catch(this.fail);
    }
  }

  private async write(records: Incoming[], answers: Outgoing[]): Promise<void> {
    for (const messages of requestsOf(answers)) await this.producer.send({ messages });
    const lastOffsets = new Map(records.map(({ partition, offset }) => [partition, offset]));
    for (const [partition, offset] of lastOffsets) this.uncommitted.set(partition, offset + 1n);
    const deadLetters = answers.filter(({ topic }) => topic === this.options.deadLetter).length;
    if (deadLetters > 0 && this.counts.deadLetters === 0) {
      this.options.log(
        `bad records are going to ${this.options.deadLetter}; the header sentiwasm-error gives the cause`,
      );
    }
    this.counts.deadLetters += deadLetters;
    this.counts.results += answers.length - deadLetters;
  }

  /** Without this, a failure before the first commit would begin at a later end, and skip what came between. */
  private commitStart({ offsetsToFetch }: Stream): void {
    for (const partition of this.partitions()) {
      const offset = offsetsToFetch.get(`${this.options.from}:${partition}`);
      if (offset !== undefined) this.uncommitted.set(partition, offset);
    }
    this.commit();
  }

  private commit(): Promise<void> {
    if (this.committing) return this.committing;
    const offsets = [...this.uncommitted].filter(([partition]) => this.partitions().includes(partition));
    this.uncommitted.clear();
    this.committing = this.commitOffsets(offsets)
      .catch(this.fail)
      .finally(() => {
        this.committing = undefined;
      });
    return this.committing;
  }

  private async commitOffsets(positions: [partition: number, offset: bigint][]): Promise<void> {
    const topic = this.options.from;
    const offsets = positions.map(([partition, offset]) => ({
      topic,
      partition,
      offset,
      leaderEpoch: NO_LEADER_EPOCH,
    }));
    if (offsets.length > 0) await this.consumer.commit({ offsets });
  }

  /** Moves each offset that the log no longer holds to the oldest record that it does. */
  private async skipDeleted(): Promise<void> {
    const { from: topic, log } = this.options;
    const partitions = this.partitions();
    const [oldest, ends, committed] = [
      await this.consumer.listOffsets({ topics: [topic], timestamp: ListOffsetTimestamps.EARLIEST }),
      await this.consumer.listOffsets({ topics: [topic], timestamp: ListOffsetTimestamps.LATEST }),
      await this.consumer.listCommittedOffsets({ topics: [{ topic, partitions }] }),
    ].map((offsets) => offsets.get(topic) as bigint[]);
    const lost = partitions.filter(
      (at) => committed[at] >= 0n && (committed[at] < oldest[at] || committed[at] > ends[at]),
    );
    for (const at of lost) log(`${topic}:${at} no longer holds offset ${committed[at]}; going on from ${oldest[at]}`);
    await this.commitOffsets(lost.map((at) => [at, oldest[at]]));
  }

  private partitions(): number[] {
    return this.consumer.assignments?.flatMap(({ partitions }) => partitions) ?? [];
  }
}

function withBuffered(first: Incoming, stream: Stream): Incoming[] {
  const records = [first];
  while (records.length < BATCH_RECORDS && stream.readableLength > 0) records.push(stream.read());
  return records;
}
