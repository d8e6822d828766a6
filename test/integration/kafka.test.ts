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
async function pipeline(name: string, outputSettings = {}) {
  const [from, to] = [`${name}-in`, `${name}-out`];
  await topics.create([from]);
  await topics.create([to], outputSettings);
  let sent: string[] = [];
  const committed = () => topics.committed(`sentiwasm.${to}`, from);
  const settled = () => eventually(async () => expect(await committed()).toBe(await topics.size(from)));
  return {
    from,
    to,
    committed,
    settled,
    worker: (args: string[] = [], env = {}) =>
      startCommand(
        ['kafka', '--brokers', broker.address(), '--from', from, '--to', to, '--model', MODEL, ...args],
        env,
      ),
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

test('nothing is committed if the broker refuses the results', async () => {
  const { worker, send, committed } = await pipeline('refused', { 'max.message.bytes': '100' });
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
    worker([...args(), ...trust()], secret);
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
