/** One `sentiwasm kafka` worker and a real broker, on this machine. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Consumer, Producer } from '@platformatic/kafka';
import { Broker } from '../../test/integration/kafka/broker.js';
import { PARTITIONS, Topics } from '../../test/integration/kafka/topics.js';
import { isInstalled } from '../commands.js';
import { cycled, withService } from '../services.js';
import type { Context, Table } from '../suite.js';
import { median } from '../timing.js';

const TITLE = 'Kafka, end to end';
const [FROM, TO] = ['tweets', 'sentiments'];
const RECORDS = 600_000;
const LONE_RECORDS = 300;
const POLL_MS = 250;
const MOST_POLLS = 1200;

/** Records a second, from the first look that finds results in the output topic to the first that finds all. */
async function drainRate(topics: Topics): Promise<number> {
  let first: { size: number; at: number } | undefined;
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    const size = await topics.size(TO);
    const at = performance.now();
    if (first && size >= RECORDS) return (1000 * (RECORDS - first.size)) / (at - first.at);
    if (size > 0) first ??= { size, at };
    await sleep(POLL_MS);
  }
  throw new Error('the worker did not finish');
}

/** Milliseconds from sending each record to reading its result, one at a time. */
async function roundTrips(topics: Topics, values: string[]): Promise<number[]> {
  const offsets = (await topics.ends(TO)).map((offset, partition) => ({ topic: TO, partition, offset }));
  const [producer, consumer] = [new Producer(topics.options), new Consumer({ ...topics.options, groupId: 'bench' })];
  try {
    const stream = await consumer.consume({
      topics: [TO],
      mode: 'manual',
      offsets,
      autocommit: false,
      maxWaitTime: POLL_MS,
    });
    const results = stream[Symbol.asyncIterator]();
    const times: number[] = [];
    for (const value of values) {
      const start = performance.now();
      await Promise.all([producer.send({ messages: [{ topic: FROM, value: Buffer.from(value) }] }), results.next()]);
      times.push(performance.now() - start);
    }
    await results.return?.();
    return times;
  } finally {
    await Promise.all([producer.close(), consumer.close(true)]);
  }
}

async function measure(broker: Broker, texts: string[]): Promise<Table> {
  const topics = new Topics(broker);
  const values = texts.map((text) => JSON.stringify({ text }));
  await topics.create([FROM, TO]);
  await topics.write(
    FROM,
    cycled(values, RECORDS).map((value, index) => ({ key: String(index), value })),
  );
  const args = ['kafka', '--brokers', broker.address(), '--from', FROM, '--to', TO];
  const { rate, times } = await withService(args, /^reading/, async () => ({
    rate: await drainRate(topics),
    times: await roundTrips(topics, cycled(values, LONE_RECORDS)),
  }));
  const p99 = times.toSorted((first, second) => first - second)[Math.floor(0.99 * times.length)];
  return {
    title: TITLE,
    rows: [{ 'messages/s': rate, 'lone message: median, ms': median(times), 'lone message: p99, ms': p99 }],
    notes: [
      `The default model, on a backlog of keyed JSON records in ${PARTITIONS} partitions; a result counts once the broker has it.`,
    ],
    targets: [{ name: 'Kafka, messages a second', value: rate, least: 50_000 }],
  };
}

export async function run({ texts }: Context): Promise<Table[]> {
  if (!isInstalled('mvn')) return [{ title: TITLE, rows: [], notes: ['Left out, since no `mvn` is on the PATH.'] }];
  const broker = await Broker.start();
  try {
    return [await measure(broker, texts)];
  } finally {
    await broker.stop();
  }
}
