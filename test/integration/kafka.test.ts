import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { load } from '../../src/index.js';
import { MODEL, startCommand, texts, until } from '../services/support.js';
import { Broker, PASSWORD, USER } from './kafka/broker.js';
import { type Read, Topics } from './kafka/topics.js';

const model = await load(MODEL);
let broker: Broker;
let topics: Topics;
beforeAll(async () => {
  broker = await Broker.start();
  topics = new Topics(broker);
});
afterAll(() => broker?.stop());

const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 150_000, interval: 300 });
const headersOf = ({ headers }: Read) => Object.fromEntries([...headers].map((pair) => pair.map(String)));

/** A pair of topics, and the texts that were sent through them, each under its index as the key. */
async function pipeline(name: string, outputSettings = {}, inputSettings = {}) {
  const [from, to] = [`${name}-in`, `${name}-out`];
  await topics.create([from], inputSettings);
  await topics.create([to], outputSettings);
  let sent: string[] = [];
  const committed = () => topics.committed(`sentiwasm.${to}`, from);
  const settled = () => eventually(async () => expect(await committed()).toBe(await topics.size(from)));
  return {
    from,
    to,
    committed,
    settled,
    worker(args: string[] = [], env = {}) {
      const usual = Object.entries({ '--brokers': broker.address(), '--from': from, '--to': to });
      return startCommand(['kafka', ...usual.filter(([flag]) => !args.includes(flag)).flat(), ...args], env);
    },
    async send(count: number) {
      const first = sent.length;
      sent = texts(first + count);
      await topics.write(
        from,
        sent.slice(first).map((text, n) => ({ key: String(first + n), value: JSON.stringify({ text }) })),
      );
    },
    /** Every input has its result, and each repeat agrees with it. Returns how many records that took. */
    async expectAllAnswered() {
      await settled();
      const expected = model.classifyMany(sent).map((result) => JSON.stringify(result));
      const records = await topics.read(to);
      expect(records.filter(({ key, value }) => String(value) !== expected[Number(String(key))])).toEqual([]);
      expect(new Set(records.map(({ key }) => String(key))).size).toBe(sent.length);
      return records.length;
    },
  };
}

/** Waits until the worker's latest assignment has this many partitions. */
function holding(worker: { stderr: string }, count: number) {
  return until(() =>
    expect(
      worker.stderr
        .match(/partitions \[.*\]/g)
        ?.at(-1)
        ?.match(/\d+/g),
      worker.stderr,
    ).toHaveLength(count),
  );
}

test('results keep their keys, bad records go to the dead-letter topic, and a clean stop repeats nothing', async () => {
  const { from, to, worker, send, settled, expectAllAnswered } = await pipeline('plain');
  await topics.write(from, [
    { key: 'broken', value: '{"text":' },
    { key: 'huge', value: 'x'.repeat(1_040_000) },
  ]);
  await send(3000);
  const first = worker();
  await settled();
  first.child.kill('SIGTERM');
  expect(await first.status).toBe(0);
  expect(first.stderr).toContain('wrote 3,000 results and 2 dead letters');
  await send(10);
  worker();
  expect(await expectAllAnswered()).toBe(3010);

  const dead = Object.fromEntries(
    (await topics.read(`${to}.dead-letter`)).map((record) => [String(record.key), record]),
  );
  expect(String(dead.broken.value)).toBe('{"text":');
  expect(headersOf(dead.broken)).toEqual({
    'sentiwasm-error': expect.stringContaining('not valid JSON'),
    'sentiwasm-source': expect.stringMatching(/^plain-in:\d:\d$/),
  });
  expect(headersOf(dead.huge)['sentiwasm-cut-from']).toBe('1040000');
});

test('records of aborted transactions get no result', async () => {
  const { from, to, worker } = await pipeline('aborted');
  const message = (id: string, padding = 0) => JSON.stringify({ id, text: 'good', padding: ' '.repeat(padding) });
  await topics.transact(from, [
    { values: [message('aborted')], end: 'abort' },
    { values: [message('first')], end: 'commit' },
    { values: [message('aborted too')], end: 'abort' },
    { values: Array(4).fill(message('aborted, and longer than a fetch', 600_000)), end: 'abort' },
    { values: [message('last')], end: 'commit' },
  ]);
  worker();
  const ids = async () => (await topics.read(to)).map(({ value }) => JSON.parse(String(value)).id);
  await eventually(async () => expect(await ids()).toContain('last'));
  expect(await ids()).toEqual(['first', 'last']);
});

test("all four codecs are read as Java's producer writes them", async () => {
  const { from, to, worker, settled } = await pipeline('codecs');
  const sent = texts(2000);
  await broker.produceInJava(
    from,
    sent.map((text) => JSON.stringify({ text })),
  );
  worker();
  await settled();
  const results = model.classifyMany(sent).map((result) => JSON.stringify(result));
  const expected = ['gzip', 'snappy', 'lz4', 'zstd'].flatMap((codec) =>
    results.map((json, at) => `${codec}:${at} ${json}`),
  );
  expect((await topics.read(to)).map(({ key, value }) => `${key} ${value}`).sort()).toEqual(expected.sort());
});

test("a result keeps its source's time, whether the producer or the broker set it", async () => {
  const now = BigInt(Date.now());
  const times = [now - 60_000n, now - 3_600_000n, now];
  const records = times.map((timestamp) => ({ key: 'a', value: '"good"', timestamp }));
  const timesIn = async (topic: string) => (await topics.read(topic)).map(({ timestamp }) => timestamp);
  const lines = [await pipeline('timed'), await pipeline('stamped', {}, { 'message.timestamp.type': 'LogAppendTime' })];
  for (const { from, worker } of lines) {
    await topics.write(from, records);
    worker();
  }
  for (const { settled } of lines) await settled();
  expect(await timesIn(lines[0].to)).toEqual(times);
  expect((await timesIn(lines[1].to)).map((time) => time > now)).toEqual([true, true, true]);
});

test('batches are split for a topic that takes only small ones, and nothing is repeated or out of order', async () => {
  const { from, to, worker, settled } = await pipeline('narrow', { 'max.message.bytes': '131072' });
  const records = texts(6000).map((text, id) => ({
    key: id % 10 ? 'common' : `rare ${id}`,
    value: JSON.stringify({ id, text }),
  }));
  await topics.write(from, records);
  worker();
  await settled();
  const results = await topics.read(to);
  const ids = results.filter(({ key }) => String(key) === 'common').map(({ value }) => JSON.parse(String(value)).id);
  expect([results.length, ids]).toEqual([6000, [...records.keys()].filter((id) => id % 10)]);
});

test('a record that the broker refuses becomes a dead letter with its place, and those around it are answered', async () => {
  const lax = { 'max.message.bytes': '3000000', 'message.timestamp.after.max.ms': '999999999' };
  const { from, to, worker, settled } = await pipeline('strict', { 'cleanup.policy': 'compact' }, lax);
  const headers = new Map([[Buffer.from('trace'), Buffer.alloc(1_100_000)]]);
  const odd = [
    { key: 'first' },
    { key: 'header', headers },
    {},
    { key: 'future', timestamp: BigInt(Date.now() + 1e8) },
    { key: 'last' },
  ];
  await topics.write(
    from,
    odd.map((record) => ({ partition: 0, value: '"good"', ...record })),
  );
  worker();
  await settled();
  expect((await topics.read(to)).map(({ key }) => String(key)).sort()).toEqual(['first', 'last']);
  const dead = (await topics.read(`${to}.dead-letter`)).map(
    (record) => [headersOf(record), String(record.value)] as const,
  );
  const notes = (offset: number, cause: RegExp) => ({
    'sentiwasm-source': `${from}:0:${offset}`,
    'sentiwasm-error': expect.stringMatching(cause),
  });
  expect(dead.sort(([a], [b]) => a['sentiwasm-source'].localeCompare(b['sentiwasm-source']))).toEqual([
    [{ ...notes(1, /strict-out refused.*larger/), 'sentiwasm-cut-from': '6' }, ''],
    [notes(2, /without key/), '"good"'],
    [notes(3, /timestamp/i), '"good"'],
  ]);
});

test('a slow model keeps its place in the group through a long text', async () => {
  const { from, to, worker, settled } = await pipeline('slow');
  // The last takes longer than the group waits for a heartbeat.
  const sent = texts(200);
  const long = 'The seat was fine, I suppose, but what a wait. '.repeat(21_000);
  for (const batch of [sent, [long]])
    await topics.write(
      from,
      batch.map((text) => ({ key: 'a', value: JSON.stringify(text) })),
    );
  const slow = worker(['--model', 'accurate']);
  await settled();
  const results = (await load('accurate')).classifyMany(sent);
  expect((await topics.read(to)).map(({ value }) => JSON.parse(String(value)))).toEqual([
    ...results,
    expect.objectContaining({ english: true }),
  ]);
  expect(slow.stderr).toMatch(/^reading [^\n]*\n$/);
});

test('nothing is committed if the broker refuses the dead letters too', async () => {
  const tiny = { 'max.message.bytes': '100' };
  const { to, worker, send, committed } = await pipeline('refused', tiny);
  await topics.create([`${to}.dead-letter`], tiny);
  await send(100);
  const refused = worker();
  expect([await refused.status, refused.stderr]).toEqual([1, expect.stringMatching(/larger than/)]);
  expect(await committed()).toBe(0);
});

test('a worker is killed mid-run, and another finishes', async () => {
  const { to, worker, send, committed, expectAllAnswered } = await pipeline('killed');
  await send(40_000);
  const victim = worker();
  await until(async () => expect(await topics.size(to)).toBeGreaterThan(0));
  victim.child.kill('SIGKILL');
  await victim.status;
  expect(await committed()).toBeLessThan(40_000);
  worker();
  await expectAllAnswered();
});

test('workers join and leave while records flow', async () => {
  const { worker, send, expectAllAnswered } = await pipeline('rebalanced');
  const sendUntil = async (event: Promise<unknown>) => {
    let happened = false;
    const done = event.finally(() => (happened = true));
    for (let round = 0; round < 40 && !happened; round++) await send(500);
    await done;
  };
  const first = worker();
  await holding(first, 4);
  const second = worker();
  await sendUntil(Promise.all([holding(first, 2), holding(second, 2)]));
  await send(4000);
  first.child.kill('SIGTERM');
  await sendUntil(holding(second, 4));
  expect(await first.status).toBe(0);
  await send(500);
  await expectAllAnswered();
});

test('a worker goes on from the oldest record if its offset has been deleted', async () => {
  const { from, to, worker, send, settled } = await pipeline('expired');
  await send(40);
  const first = worker();
  await settled();
  first.child.kill('SIGTERM');
  await first.status;
  await send(40);
  const partitions = (await topics.ends(from)).map((offset, partition) => ({ partition, offset }));
  await topics.admin((admin) => admin.deleteRecords({ topics: [{ name: from, partitions }] }));
  await send(40);
  const second = worker();
  await settled();
  expect([await topics.size(to), second.stderr]).toEqual([80, expect.stringContaining('no longer holds offset')]);
});

test('a group that starts at the end keeps that place, though it has answered nothing', async () => {
  const { to, worker, send, settled } = await pipeline('latest');
  await send(40);
  const first = worker(['--start', 'latest']);
  await settled();
  first.child.kill('SIGTERM');
  await first.status;
  await send(10);
  worker(['--start', 'latest']);
  await settled();
  expect(await topics.size(to)).toBe(10);
});

test('added partitions are read from their first record, by a running worker and by a restarted one', async () => {
  const { from, to, worker, send, settled } = await pipeline('grown');
  const addPartition = async (partition: number) => {
    await topics.admin((admin) =>
      admin.createPartitions({ topics: [{ name: from, count: partition + 1, assignments: null }] }),
    );
    await eventually(async () => expect(await topics.ends(from)).toHaveLength(partition + 1));
    await topics.write(from, [{ partition, value: '"good"' }]);
  };
  await send(40);
  const first = worker(['--start', 'latest']);
  await settled();
  await addPartition(4);
  await eventually(async () => expect(await topics.size(to)).toBe(1));
  first.child.kill('SIGTERM');
  await first.status;
  await addPartition(5);
  worker(['--start', 'latest']);
  await eventually(async () => expect(await topics.size(to)).toBe(2));
});

describe('security', () => {
  const trust = () => ['--tls-ca', broker.path('certificate.pem')];
  const sasl = (mechanism: string) => [
    '--brokers',
    broker.address('SASL_SSL'),
    '--sasl-mechanism',
    mechanism,
    '--sasl-username',
    USER,
  ];
  const secret = { SENTIWASM_KAFKA_SECRET: PASSWORD };
  const certificate = () => [
    '--brokers',
    broker.address('SSL'),
    '--tls-cert',
    broker.path('certificate.pem'),
    '--tls-key',
    broker.path('key.pem'),
  ];

  test.each([
    ['plain-sasl', () => sasl('PLAIN')],
    ['scram', () => sasl('SCRAM-SHA-512')],
    ['client-certificate', certificate],
  ])('%s over TLS', async (name, args) => {
    const { worker, send, expectAllAnswered } = await pipeline(name);
    await send(20);
    const secure = worker([...args(), ...trust()], secret);
    await until(() => expect(secure.stderr).not.toBe(''));
    expect(secure.stderr).toMatch(/^reading/);
    expect(await expectAllAnswered()).toBe(20);
  });

  test('a wrong password, an unknown certificate and a missing topic each stop the worker with the cause', async () => {
    const { worker } = await pipeline('denied');
    for (const [args, env, cause] of [
      [[...sasl('PLAIN'), ...trust()], { SENTIWASM_KAFKA_SECRET: 'wrong' }, /authentication failed/i],
      [sasl('PLAIN'), secret, /self.signed certificate/],
      [['--from', 'missing'], {}, /Unknown topic missing/],
    ] as const) {
      const denied = worker([...args], env);
      expect([await denied.status, denied.stderr]).toEqual([1, expect.stringMatching(cause)]);
    }
  });
});

test('the broker crashes mid-run and comes back, and the same worker finishes', async () => {
  const { to, worker, send, expectAllAnswered } = await pipeline('restarted');
  await send(40_000);
  const survivor = worker();
  await until(async () => expect(await topics.size(to)).toBeGreaterThan(0));
  await broker.crash();
  await until(() => expect(survivor.stderr).toContain('will be read again'));
  await broker.launch();
  await send(500);
  await expectAllAnswered();
  expect(survivor.child.exitCode).toBeNull();
});
