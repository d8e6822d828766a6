import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { jsonLines, MODEL, scratchFolder, startCommand } from '../support.js';
import { HEARTBEAT, startComponent, tuple, withFields } from './mock-storm.js';

const folder = scratchFolder();
const BOLT = ['storm-bolt'];
const model = await load(MODEL);

function columns(text: string) {
  const { label, score, probabilities } = model.classify(text);
  return [label, score, probabilities.positive, probabilities.neutral, probabilities.negative];
}

const emit = (anchor: string, values: unknown[], stream?: string) => ({
  command: 'emit',
  anchors: [anchor],
  stream,
  tuple: values,
  need_task_ids: false,
});
const ack = (id: string) => ({ command: 'ack', id });

test('the bolt follows the protocol', async () => {
  const { command, exchange, exchangeRaw } = await startComponent(BOLT, withFields('text', 'user', 'id'));
  const long = '-9223372036854775807';
  expect(await exchange(HEARTBEAT)).toEqual([]);
  expect(await exchange([3, 4], tuple(long, 'so good\nend\n😍', 'ann', 't1'), HEARTBEAT)).toEqual([
    emit(long, ['t1', ...columns('so good\nend\n😍')]),
    ack(long),
  ]);
  expect(await exchange({ id: '2', comp: '__system', stream: '__tick', task: -1, tuple: [5] }, HEARTBEAT)).toEqual([
    ack('2'),
  ]);

  const withLongId = '{"id":"3","comp":"source","stream":"default","task":1,"tuple":["ok","ann",1234567890123456789]}';
  expect((await exchangeRaw(withLongId, HEARTBEAT))[0]).toContain('"tuple":[1234567890123456789,');
  command.child.stdin.end();
  expect(await command.status).toBe(0);
});

test('a batch gives lists, and bad messages go to the error stream and are acknowledged', async () => {
  const { exchange } = await startComponent(BOLT);
  const [good, bad] = [columns('good'), columns('bad')];
  expect(await exchange(tuple('1', [7, 8, 9], ['good', null, 'bad']), HEARTBEAT)).toEqual([
    emit('1', [8, 'the text must be a string, not null'], 'errors'),
    emit('1', [[7, 9], ...good.map((value, at) => [value, bad[at]])]),
    ack('1'),
  ]);
  expect(await exchange(tuple('2', 'good'), HEARTBEAT)).toEqual([emit('2', [null, ...good]), ack('2')]);
  expect(await exchange(tuple('3', [], []), HEARTBEAT)).toEqual([ack('3')]);
  for (const [values, reason] of [
    [[], /no field "text"/],
    [[1, 2], /not number/],
    [[[1], ['a', 'b']], /lists of one length/],
    [[1, 'a'.repeat(2 ** 20 + 1)], /1 MiB/],
  ] as const) {
    expect(await exchange(tuple('4', ...values), HEARTBEAT)).toEqual([
      emit('4', [values[0] ?? null, expect.stringMatching(reason)], 'errors'),
      ack('4'),
    ]);
  }
});

test("Storm's bare NaN and Infinity are null, and those words in a text stay", async () => {
  const { exchange } = await startComponent(BOLT, withFields('id', 'rating', 'text'));
  const raw = (values: string) => `{"id":"1","comp":"source","stream":"default","task":1,"tuple":${values}}`;
  expect(
    await exchange(raw('[1,NaN,"love it"]'), raw('["NaN \\"NaN",[-Infinity],"ok"]'), raw('[3,0,NaN]'), HEARTBEAT),
  ).toEqual([
    emit('1', [1, ...columns('love it')]),
    emit('1', ['NaN "NaN', ...columns('ok')]),
    emit('1', [3, 'the text must be a string, not null'], 'errors'),
    ...Array(3).fill(ack('1')),
  ]);
});

test('a topology that declares english gets it', async () => {
  const fields = ['id', 'label', 'score', 'p_positive', 'p_neutral', 'p_negative', 'english'];
  const { exchange } = await startComponent(BOLT, { 'stream->outputfields': { default: fields } });
  const german = 'Das Bad war sehr sauber, die Lage war toll';
  expect(await exchange(tuple('1', 7, german), HEARTBEAT)).toEqual([
    emit('1', [7, ...columns(german), false]),
    ack('1'),
  ]);
});

test('with no error stream declared, a bad tuple is logged', async () => {
  const { exchange } = await startComponent(BOLT, { streams: ['default'] });
  expect(await exchange(tuple('1', 1, 2), HEARTBEAT)).toMatchObject([
    { command: 'log', level: 3, msg: expect.stringContaining('not number') },
    ack('1'),
  ]);
});

test('input that is not from Storm ends the bolt with the cause', async () => {
  const command = startCommand(BOLT);
  command.child.stdin.write('{"text": "hello"}\nend\n');
  expect(await command.status).toBe(1);
  expect([command.stdout, command.stderr]).toEqual(['', expect.stringContaining('handshake')]);
});

test('the sink has written each message by the time it acknowledges', async () => {
  const path = join(folder, 'sink.jsonl');
  const { exchange } = await startComponent(['storm', 'sink', path], withFields('id', 'label'));
  expect(await exchange(tuple('1', 1, 'a'), tuple('2', [2, 3], ['b', 'c']), HEARTBEAT)).toEqual([ack('1'), ack('2')]);
  expect(jsonLines(readFileSync(path, 'utf8'))).toEqual([
    { id: 1, label: 'a' },
    { id: 2, label: 'b' },
    { id: 3, label: 'c' },
  ]);
});
