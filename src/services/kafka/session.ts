/** One stay in the consumer group. It ends at the first failure, and leaves nothing behind but its commits. */

import { setTimeout as sleep } from 'node:timers/promises';
import { type BaseOptions, type Consumer, ListOffsetTimestamps, type MessagesStream } from '@platformatic/kafka';
import type { Model } from '../../model/model.js';
import { charactersIn } from '../../threads/text-batches.js';
import type { Classifier } from '../classifier.js';
import { isOffsetOutOfRange } from './faults.js';
import { answerRecords, type Incoming, type Outgoing, type Routing } from './records.js';
import { RelayConsumer } from './relay-consumer.js';
import { type Counts, Writer } from './writer.js';

/** A batch is within both of these, but for its last record. */
const BATCH_RECORDS = 2048;
const BATCH_MS = 100;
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
  /** Where a group that has no offsets begins. */
  start: 'earliest' | 'latest';
  log(line: string): void;
}

type Stream = MessagesStream<Buffer, Buffer, Buffer, Buffer>;

export class Session {
  private readonly consumer: Consumer;
  private readonly writer: Writer;
  /** The next offset of each partition, once the broker has acknowledged everything before it. */
  private readonly uncommitted = new Map<number, bigint>();
  private writing: Promise<void> = Promise.resolve();
  private committing?: Promise<void>;
  private partitionCount = 0;
  private stream?: Stream;
  private failure?: unknown;

  constructor(
    private readonly options: SessionOptions,
    private readonly classify: Classifier,
    counts: Counts,
  ) {
    this.consumer = new RelayConsumer({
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
    this.writer = new Writer({ ...options.client, ...RETRIES }, options, counts);
    this.consumer.on('error', this.fail);
    // The client sends no more heartbeats after one has failed.
    this.consumer.on('consumer:heartbeat:error', ({ error }) => this.fail(error));
    this.consumer.on('consumer:group:join', () => {
      // The group's leader may know of more partitions than we do.
      this.consumer.clearMetadata();
      options.log(`reading ${options.from}, partitions [${this.partitions()}]`);
    });
  }

  /** Checks that the brokers answer and the topics exist. */
  async connect(): Promise<void> {
    this.partitionCount = await this.countPartitions();
    await this.writer.connect();
  }

  /** Works until `signal` aborts, then writes and commits what it has begun. */
  async run(signal: AbortSignal): Promise<void> {
    const topics = [this.options.from];
    if (this.options.start === 'latest') await this.startNewGroupAtEnd();
    const stream = await this.consumer.consume({ topics, mode: 'committed', fallbackMode: 'earliest' });
    this.stream = stream.on('error', this.fail);
    const stop = (): unknown => stream.destroy();
    const timer = setInterval(() => {
      this.commit();
      this.checkPartitions().catch(this.fail);
    }, COMMIT_EVERY_MS);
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
    const closing = Promise.allSettled([this.consumer.close(true), this.writer.close()]);
    await Promise.race([closing, sleep(CLOSE_MS, undefined, { ref: false })]);
  }

  private readonly fail = (error: unknown): void => {
    this.failure ??= error;
    this.stream?.destroy();
  };

  /** A batch is classified while the one before it is written. Writes never overlap, so each key keeps its order. */
  private async relay(stream: Stream): Promise<void> {
    for await (const first of stream) {
      const records = withBuffered(first, stream, charactersIn(this.options.model, BATCH_MS));
      const answers = await answerRecords(records, this.classify, this.options);
      await this.writing;
      if (this.failure) return;
      this.writing = this.write(answers).catch(this.fail);
    }
  }

  private async write(answers: Outgoing[]): Promise<void> {
    await this.writer.write(answers);
    for (const { source } of answers) this.uncommitted.set(source.partition, source.offset + 1n);
  }

  /**
   * Commits the end of every partition at once, and only if the group has no offsets. So a partition that has none
   * later is one that was added, and is read from its first record.
   */
  private async startNewGroupAtEnd(): Promise<void> {
    const topic = this.options.from;
    this.consumer.topics.track(topic);
    await this.consumer.joinGroup({});
    const ends = await this.offsetsAt(ListOffsetTimestamps.LATEST);
    const committed = await this.committedOffsets([...ends.keys()]);
    if (committed.every((offset) => offset < 0n)) await this.commitOffsets([...ends.entries()]);
  }

  /** The group shares partitions out only when a member joins, so new ones end the session. */
  private async checkPartitions(): Promise<void> {
    const count = await this.countPartitions();
    if (count > this.partitionCount) throw new Error(`${this.options.from} now has ${count} partitions`);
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
    const oldest = await this.offsetsAt(ListOffsetTimestamps.EARLIEST);
    const ends = await this.offsetsAt(ListOffsetTimestamps.LATEST);
    const committed = await this.committedOffsets(partitions);
    const lost = partitions.filter(
      (at) => committed[at] >= 0n && (committed[at] < oldest[at] || committed[at] > ends[at]),
    );
    for (const at of lost) log(`${topic}:${at} no longer holds offset ${committed[at]}; going on from ${oldest[at]}`);
    await this.commitOffsets(lost.map((at) => [at, oldest[at]]));
  }

  private async countPartitions(): Promise<number> {
    const { topics } = await this.consumer.metadata({ topics: [this.options.from] });
    return topics.get(this.options.from)?.partitionsCount ?? 0;
  }

  private async offsetsAt(timestamp: bigint): Promise<bigint[]> {
    const topic = this.options.from;
    return (await this.consumer.listOffsets({ topics: [topic], timestamp })).get(topic) as bigint[];
  }

  /** By partition; negative where there is none. */
  private async committedOffsets(partitions: number[]): Promise<bigint[]> {
    const topic = this.options.from;
    return (await this.consumer.listCommittedOffsets({ topics: [{ topic, partitions }] })).get(topic) as bigint[];
  }

  private partitions(): number[] {
    return this.consumer.assignments?.flatMap(({ partitions }) => partitions) ?? [];
  }
}

function withBuffered(first: Incoming, stream: Stream, mostBytes: number): Incoming[] {
  const records = [first];
  let bytes = 0;
  while (records.length < BATCH_RECORDS && stream.readableLength > 0) {
    bytes += records[records.length - 1].value?.length ?? 0;
    if (bytes >= mostBytes) break;
    records.push(stream.read());
  }
  return records;
}
