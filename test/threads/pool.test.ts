import { execFile } from 'node:child_process';
import { PassThrough, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Worker } from 'node:worker_threads';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { DataError, load, UsageError } from '../../src/index.js';
import { createPool } from '../../src/threads/pool.js';
import { MODEL, texts, until } from '../services/support.js';

const model = await load(MODEL);
const pool = await createPool({ model, workers: 2 });
afterAll(() => pool.close());

const awkward = ['', ' ', '\ud83d', '\ude00 good', 'a\0b', '\ufeffbad', 'long and lovely '.repeat(3000)];
const many = [...texts(3000), ...awkward];
const expected = model.classifyMany(many);

describe('classifyMany', () => {
  test("gives the model's own results, in order, also to calls that overlap", async () => {
    const results = await Promise.all([
      pool.classifyMany(many),
      pool.classifyMany(new Set(awkward)),
      pool.classifyMany([]),
    ]);
    expect(results).toEqual([expected, model.classifyMany(awkward), []]);
  });

  test('refuses what the model refuses, and names the place', async () => {
    await expect(pool.classifyMany(['a', 7 as never])).rejects.toThrow(/index 1 must be a string/);
    await expect(pool.classifyMany(['a'.repeat(2 ** 20 + 1)])).rejects.toThrow(RangeError);
    await expect(pool.classifyMany('text')).rejects.toThrow(TypeError);
  });

  test('can be aborted, and the pool lives on', async () => {
    const controller = new AbortController();
    const results = pool.classifyMany(many, { signal: controller.signal });
    controller.abort();
    await expect(results).rejects.toMatchObject({ name: 'AbortError' });
    await expect(pool.classifyMany([], { signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(await pool.classifyMany(awkward)).toEqual(model.classifyMany(awkward));
  });
});

describe('sentences, opinions and targets', () => {
  const text = 'The crew was lovely. The wifi was useless';
  const some = [text, ...texts(500), ...awkward];

  test.each(['classifySentences', 'opinions'] as const)(
    "%s gives the model's own, for one text or many",
    async (method) => {
      expect(await pool[method](text)).toEqual(model[method](text));
      expect(await pool[method](new Set(some))).toEqual(some.map((each) => model[method](each)));
      await expect(pool[method](['a', 7 as never])).rejects.toThrow(/index 1 must be a string/);
      await expect(pool[method](text, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    },
  );

  test('and so does classifyTarget', async () => {
    expect(await pool.classifyTarget(text, 25, 29)).toEqual(model.classifyTarget(text, 25, 29));
    const targets = some.map((each) => ({ text: each, start: each.length >> 1, end: each.length }));
    expect(await pool.classifyTarget(targets)).toEqual(
      targets.map((each) => model.classifyTarget(each.text, each.start, each.end)),
    );
    await expect(pool.classifyTarget(text, 25, 99)).rejects.toThrow(RangeError);
    await expect(pool.classifyTarget(7 as never)).rejects.toThrow(/must be an array/);
    await expect(pool.classifyTarget(text, 0, 1, { signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

describe('classifyStream', () => {
  test.each([
    ['an array', () => many],
    ['a Node stream', () => Readable.from(many)],
    ['a web stream', () => Readable.toWeb(Readable.from(many))],
  ])('takes %s', async (_, source) => {
    expect(await Array.fromAsync(pool.classifyStream(source()))).toEqual(expected);
  });

  test('reads bytes as lines, even from a stream that decodes them', async () => {
    const lines = ['so good 😍', '', 'awful', 'no line end'];
    const chunks = [...Buffer.from(lines.join('\r\n'))].map((byte) => Uint8Array.of(byte));
    const decoded = Readable.from(chunks, { objectMode: false }).setEncoding('utf8');
    for (const source of [chunks, decoded])
      expect(await Array.fromAsync(pool.classifyStream(source))).toEqual(model.classifyMany(lines));
  });

  test('answers each message of a trickle before the next is sent', async () => {
    const source = new PassThrough({ objectMode: true });
    const results = pool.classifyStream(source);
    for (const [index, text] of many.slice(0, 5).entries()) {
      source.write(text);
      expect((await results.next()).value).toEqual(expected[index]);
    }
    source.end();
    expect((await results.next()).done).toBe(true);
  });

  test('reads a bounded way into an endless source, and closes it when the reader leaves', async () => {
    const source = { read: 0, closed: false };
    function* endless() {
      try {
        for (; ; source.read++) yield 'one more message of the usual length, more or less, and so on and so forth';
      } finally {
        source.closed = true;
      }
    }
    const results = pool.classifyStream(endless());
    await results.next();
    await sleep(300);
    expect(source.read).toBeLessThan(30_000);
    await results.return(undefined);
    await until(() => expect(source.closed).toBe(true));
  });

  test('an abort ends the wait for a silent source', async () => {
    const results = pool.classifyStream(new PassThrough({ objectMode: true }), { signal: AbortSignal.timeout(10) });
    await expect(results.next()).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test('reports a message that is too long in its place, and goes on', async () => {
    const [before, refusal, after] = await Array.fromAsync(
      pool.classifyStream(['good', 'a'.repeat(2 ** 20 + 1), 'bad']),
    );
    expect([before, after]).toEqual(model.classifyMany(['good', 'bad']));
    expect(refusal).toEqual({
      error: new RangeError('the text at index 1 has 1048577 characters, over the limit of 1048576 (1 MiB)'),
    });
  });

  test('a value that is no string ends the stream, after the results before it', async () => {
    const results = pool.classifyStream(['good', null as never]);
    expect((await results.next()).value).toEqual(model.classify('good'));
    await expect(results.next()).rejects.toThrow(/index 1 must be a string, not null/);
    await expect(pool.classifyStream('text').next()).rejects.toThrow(TypeError);
  });
});

describe('the life of a pool', () => {
  function watchWorkers(onWorker: (worker: Worker) => void) {
    process.on('worker', onWorker);
    onTestFinished(() => void process.off('worker', onWorker));
  }

  test('workers that die lose no message, even if a replacement dies as it starts', async () => {
    const workers: Worker[] = [];
    watchWorkers((worker) => workers.push(worker) === 3 && worker.terminate());
    const own = await createPool({ model: model.toBytes(), workers: 2 });
    const results = own.classifyMany(many);
    await sleep(1);
    await Promise.all(workers.slice(0, 2).map((worker) => worker.terminate()));
    expect(await results).toEqual(expected);
    expect(await own.classifyMany(many)).toEqual(expected);
    expect(workers.length).toBeGreaterThan(3);
    await own.close();
  });

  test('workers that keep dying fail the call, and it does not hang', async () => {
    const workers: Worker[] = [];
    watchWorkers((worker) => workers.push(worker) > 1 && worker.terminate());
    const own = await createPool({ model, workers: 1 });
    await workers[0].terminate();
    await expect(own.classifyMany(['good'])).rejects.toThrow(/workers in turn died/);
    await own.close();
  });

  test("closing waits for the calls that have begun and refuses later ones; a model's word list comes along", async () => {
    const mine = model.withLexicon({ train: 2 });
    const own = await createPool({ model: mine, workers: 1 });
    const results = own.classifyMany(many);
    await Promise.all([own.close(), own.close()]);
    expect(await results).toEqual(mine.classifyMany(many));
    await expect(own.classifyMany(['a'])).rejects.toThrow('the pool is closed');
  });

  test('bad options are refused', async () => {
    for (const workers of [0, 1.5, 1e6]) await expect(createPool({ model, workers })).rejects.toThrow(UsageError);
    await expect(createPool({ model: './missing.swm' })).rejects.toThrow(DataError);
  });

  test('the built pool takes a model from the built library, and lets the process end unclosed', async () => {
    const script = `import { load } from 'sentiwasm'; import { createPool } from 'sentiwasm/pool';
      const pool = await createPool({ model: await load('${MODEL}'), workers: 2 });
      console.log(JSON.stringify(await pool.classifyMany(['good'])));`;
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
    expect(JSON.parse(stdout)).toEqual([model.classify('good')]);
  });
});
