import { type BaseOptions, compatibilityPartitioner, ProduceAcks, Producer } from '@platformatic/kafka';
import { DataError } from '../../base/errors.js';
import { describeFailure, refusedPartitions } from './faults.js';
import { inPlaceOf, type Outgoing, type Routing, requestsOf } from './records.js';

export interface Counts {
  results: number;
  deadLetters: number;
}

type Placed = Outgoing & { partition: number };

/** Writes records in order. One that the broker will not take becomes a dead letter, so none can stall its partition. */
export class Writer {
  private readonly producer: Producer;

  constructor(
    client: BaseOptions,
    private readonly options: Routing & { log(line: string): void },
    private readonly counts: Counts,
  ) {
    this.producer = new Producer({ ...client, acks: ProduceAcks.ALL });
  }

  /** The topics are created if the cluster allows it. */
  async connect(): Promise<void> {
    await this.producer.metadata({ topics: [this.options.to, this.options.deadLetter], autocreateTopics: true });
  }

  async write(records: Outgoing[]): Promise<void> {
    for (const request of requestsOf(records)) await this.send(await this.place(request));
  }

  close(): Promise<void> {
    return this.producer.close();
  }

  /** A key goes where Kafka's Java client would put it. With none, a record follows its source. */
  private async place(records: Outgoing[]): Promise<Placed[]> {
    const { topics } = await this.producer.metadata({ topics: [this.options.to, this.options.deadLetter] });
    return records.map((record) => {
      const hash = record.key ? compatibilityPartitioner(record, record.key) : record.source.partition;
      return Object.assign(record, { partition: hash % (topics.get(record.topic)?.partitionsCount ?? 1) });
    });
  }

  /** A broker takes or refuses all that a request has for one partition. What it refuses is tried again in halves. */
  private async send(records: Placed[]): Promise<void> {
    try {
      await this.producer.send({ messages: records });
      this.count(records);
    } catch (error) {
      const partitions = refusedPartitions(error);
      const isRefused = ({ topic, partition }: Placed): boolean => partitions.has(`${topic}:${partition}`);
      const refused = records.filter(isRefused);
      if (refused.length === 0) throw error;
      this.count(records.filter((record) => !isRefused(record)));
      if (records.length > 1) {
        const half = Math.ceil(refused.length / 2);
        for (const part of [refused.slice(0, half), refused.slice(half)]) if (part.length > 0) await this.send(part);
        return;
      }
      const reason = `${records[0].topic} refused the record: ${describeFailure(error)}`;
      const substitute = inPlaceOf(records[0], reason, this.options.deadLetter);
      if (!substitute) throw new DataError(reason);
      await this.write([substitute]);
    }
  }

  private count(written: Outgoing[]): void {
    const { deadLetter, log } = this.options;
    const deadLetters = written.filter(({ topic }) => topic === deadLetter).length;
    if (deadLetters > 0 && this.counts.deadLetters === 0) {
      log(`bad records are going to ${deadLetter}; the header sentiwasm-error gives the cause`);
    }
    this.counts.deadLetters += deadLetters;
    this.counts.results += written.length - deadLetters;
  }
}
