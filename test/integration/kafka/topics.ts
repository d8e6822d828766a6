/** What tests and benchmarks do to a broker's topics. Each call has a client of its own, so a restart breaks none. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Admin, type BaseOptions, Consumer, type Message, type MessageToProduce, Producer } from '@platformatic/kafka';
import type { Broker } from './broker.js';

export const PARTITIONS = 4;
const RETRIES = 100;
const RETRY_MS = 200;
const SEND_RECORDS = 2000;

export type Read = Message<Buffer, Buffer, Buffer, Buffer>;
export type Written = { key?: string; value?: string | Buffer } & Pick<
  MessageToProduce,
  'partition' | 'timestamp' | 'headers'
>;

export class Topics {
  constructor(private readonly broker: Broker) {}

  get options(): BaseOptions {
    return {
      clientId: 'test',
      bootstrapBrokers: [this.broker.address()],
      retries: RETRIES,
      retryDelay: RETRY_MS,
      timeout: 25_000,
    };
  }

  admin<T>(use: (admin: Admin) => Promise<T>): Promise<T> {
    return using(new Admin(this.options), use);
  }

  /** Resolves once the topics can be read and written. */
  async create(topics: string[], settings: Record<string, string> = {}): Promise<void> {
    const configs = Object.entries(settings).map(([name, value]) => ({ name, value }));
    await this.admin((admin) => admin.createTopics({ topics, partitions: PARTITIONS, replicas: 1, configs }));
    // The controller answers before the broker has heard of them.
    for (let attempt = 1; ; attempt++) {
      try {
        return void (await Promise.all(topics.map((topic) => this.ends(topic))));
      } catch (error) {
        if (attempt === RETRIES) throw error;
        await sleep(RETRY_MS);
      }
    }
  }

  write(topic: string, records: Written[]): Promise<void> {
    const bytes = (text?: string | Buffer): Buffer | undefined => (text === undefined ? undefined : Buffer.from(text));
    return using(new Producer({ ...this.options, acks: -1 }), async (producer) => {
      for (let start = 0; start < records.length; start += SEND_RECORDS) {
        const messages = records
          .slice(start, start + SEND_RECORDS)
          .map(({ key, value, ...rest }) => ({ ...rest, topic, key: bytes(key), value: bytes(value) }));
        await producer.send({ messages: messages as MessageToProduce[] });
      }
    });
  }

  /** Writes each list of values to the first partition in a transaction of its own, all from one producer. */
  transact(topic: string, transactions: { values: string[]; end: 'commit' | 'abort' }[]): Promise<void> {
    return using(new Producer({ ...this.options, idempotent: true, transactionalId: topic }), async (producer) => {
      for (const { values, end } of transactions) {
        const transaction = await producer.beginTransaction();
        for (const value of values)
          await transaction.send({ messages: [{ topic, partition: 0, value: Buffer.from(value) }] });
        await transaction[end]();
      }
    });
  }

  /** Each partition's next offset. */
  ends(topic: string): Promise<bigint[]> {
    return this.consume(async (consumer) => (await consumer.listOffsets({ topics: [topic] })).get(topic) as bigint[]);
  }

  async size(topic: string): Promise<number> {
    return total(await this.ends(topic));
  }

  /** How many records of `topic` the group has committed. */
  committed(group: string, topic: string): Promise<number> {
    const topics = [{ topic, partitions: [...Array(PARTITIONS).keys()] }];
    return this.consume(
      async (consumer) => total((await consumer.listCommittedOffsets({ topics })).get(topic) ?? []),
      group,
    );
  }

  /** Everything that the topic holds now. */
  async read(topic: string): Promise<Read[]> {
    const size = await this.size(topic);
    const records: Read[] = [];
    if (size === 0) return records;
    return this.consume(async (consumer) => {
      for await (const record of await consumer.consume({
        topics: [topic],
        mode: 'earliest',
        autocommit: false,
        maxWaitTime: 100,
      })) {
        if (records.push(record) === size) break;
      }
      return records;
    });
  }

  private consume<T>(use: (consumer: Consumer) => Promise<T>, groupId: string = crypto.randomUUID()): Promise<T> {
    return using(new Consumer({ ...this.options, groupId }), use);
  }
}

function total(offsets: bigint[]): number {
  return offsets.reduce((sum, offset) => sum + Math.max(Number(offset), 0), 0);
}

async function using<Client extends { close(): Promise<void> }, T>(
  client: Client,
  use: (client: Client) => Promise<T>,
): Promise<T> {
  try {
    return await use(client);
  } finally {
    await client.close();
  }
}
