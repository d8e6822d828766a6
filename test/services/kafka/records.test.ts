import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { answerRecords, BATCH_BYTES, requestsOf } from '../../../src/services/kafka/records.js';
import { MODEL } from '../support.js';

const model = await load(MODEL);
const classify = async (texts: string[]) => model.classifyMany(texts);
const routing = { to: 'out', deadLetter: 'dead', inputFormat: 'json', column: 'text' } as const;
const key = Buffer.of(0xff, 0);

function record(value: string | Buffer | undefined, more = {}) {
  const bytes = value === undefined ? undefined : Buffer.from(value);
  return { topic: 'in', partition: 2, offset: 7n, timestamp: 1000n, key, value: bytes, headers: new Map(), ...more };
}

test('a result keeps the key, the headers, the time and the id', async () => {
  const headers = new Map([[Buffer.from('trace'), Buffer.from('1')]]);
  const [answer] = await answerRecords(
    [record('{"id":1234567890123456789,"text":"good"}', { headers })],
    classify,
    routing,
  );
  expect(answer).toMatchObject({ topic: 'out', key, headers, timestamp: 1000n });
  expect(String(answer.value)).toBe(`{"id":1234567890123456789,${JSON.stringify(model.classify('good')).slice(1)}`);
});

test('plain text, a record with no key or time, and a tombstone', async () => {
  const records = [record('{not json', { key: undefined, timestamp: -1n }), record(undefined)];
  const [keyless, tombstone] = await answerRecords(records, classify, { ...routing, inputFormat: 'text' });
  expect([keyless.timestamp, JSON.parse(String(keyless.value))]).toEqual([undefined, model.classify('{not json')]);
  expect(tombstone).toMatchObject({ topic: 'out', key, value: undefined });
});

test.each([
  ['{"text"', /not valid JSON/],
  ['{"body":"a"}', /"text" is missing/],
  [Buffer.of(0xc3), /utf-8/],
])('%s becomes a dead letter with its cause and source', async (value, cause) => {
  const [dead, next] = await answerRecords([record(value), record('"good"')], classify, routing);
  expect([dead.topic, dead.key, dead.value, next.topic]).toEqual(['dead', key, Buffer.from(value), 'out']);
  expect([...(dead.headers ?? [])].flat().map(String)).toEqual([
    'sentiwasm-error',
    expect.stringMatching(cause),
    'sentiwasm-source',
    'in:2:7',
  ]);
});

test('no request is more than a broker takes, even with huge dead letters', async () => {
  const records = [record('x'.repeat(2 ** 21)), ...Array.from({ length: 8000 }, () => record('"good"'))];
  const answers = await answerRecords(records, classify, routing);
  const requests = [...requestsOf(answers)];
  expect(requests.flat().every((answer, index) => answer === answers[index])).toBe(true);
  expect(requests.flat()).toHaveLength(records.length);
  for (const request of requests)
    expect(request.reduce((sum, { value }) => sum + (value?.length ?? 0), 0)).toBeLessThanOrEqual(BATCH_BYTES);
});
