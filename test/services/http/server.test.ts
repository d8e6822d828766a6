import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { load, loadTagger } from '../../../src/index.js';
import { startServer } from '../../../src/services/http/server.js';
import { jsonLines, MODEL, metric, scratchFolder, startCommand, startServeCommand, texts, until } from '../support.js';
import { LINES, serverFor } from './support.js';

const folder = scratchFolder();
const model = await load(MODEL);
const { server, options, post, answer } = await serverFor(model);

/** Opens a stream of JSON Lines and has its first line answered. */
async function openStream(url: string) {
  const upload = request(`${url}/classify`, { method: 'POST', headers: { 'content-type': LINES } });
  upload.write('"good"\n');
  const [response] = await once(upload, 'response');
  const lines = createInterface({ input: response })
    .on('error', () => {})
    [Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  expect(await next()).toEqual(model.classify('good'));
  return { upload, next };
}

describe('answers', () => {
  test('one message, as JSON or as plain text', async () => {
    const result = model.classify('Loving it 😍');
    expect(await answer('/classify', { text: 'Loving it 😍' })).toEqual(result);
    expect(await answer('/classify', 'Loving it 😍', 'text/plain; charset=utf-8')).toEqual(result);
  });

  test.each([
    ['utf-16le', Buffer.from('I don’t like it', 'utf16le')],
    ['windows-1252', Buffer.from('I don\x92t like it', 'latin1')],
  ])('plain text in the charset %s', async (charset, bytes) => {
    expect(await answer('/explain', bytes, `text/plain; charset=${charset}`)).toEqual(model.explain('I don’t like it'));
  });

  test.each([0, 3, 8000])('a batch of %i, in both forms', async (count) => {
    const results = model.classifyMany(texts(count));
    expect(await answer('/classify', { texts: texts(count) })).toEqual({ results });
    const withIds = texts(count).map((text, id) => ({ id, text }));
    expect(await answer('/classify', withIds)).toEqual(results.map((result, id) => ({ id, ...result })));
  });

  test("a tweet's id comes back digit for digit", async () => {
    const response = await post('/classify', '{"id": 1234567890123456789, "text": "ok"}');
    expect(await response.text()).toMatch(/^\{"id":1234567890123456789,"label"/);
  });

  test('a text in another language is marked', async () => {
    expect(
      await answer('/classify', ['Das Bad war sehr sauber, die Lage war toll', 'The bath was very clean']),
    ).toMatchObject([{ english: false }, { english: true }]);
  });

  test('a large body may be one message, or have none', async () => {
    const padding = ' '.repeat(300_000);
    expect(await answer('/classify', { id: 'a', text: 'good', padding })).toEqual({
      id: 'a',
      ...model.classify('good'),
    });
    expect(await answer('/classify', { texts: [], padding })).toEqual({ results: [] });
  });

  test.each([1, 4000])('phrases and targets, among %i whole texts', async (count) => {
    const text = 'The crew was lovely but the wifi was useless';
    const parts = [
      { text, start: 13, end: 19 },
      { text, target: { start: 28, end: 32 } },
      { text, start: null, end: null },
    ];
    expect(await answer('/classify', [...parts, ...Array(count).fill(text.repeat(2))])).toEqual([
      model.classifyPhrase(text, 13, 19),
      model.classifyTarget(text, 28, 32),
      model.classify(text),
      ...Array(count).fill(model.classify(text.repeat(2))),
    ]);
  });

  test('a target by its name, which a text may lack', async () => {
    const text = 'The crew was lovely but the Wi-Fi was useless';
    expect(
      await answer(
        '/classify',
        ['wifi', 'seat'].map((target, id) => ({ id, text, target })),
      ),
    ).toEqual([
      { id: 0, text: 'Wi-Fi', start: 28, end: 33, ...model.classifyTarget(text, 28, 33) },
      { id: 1, label: null, score: null, probabilities: null, english: null },
    ]);
  });

  test('sentences and opinions', async () => {
    const text = 'I loved the pasta. The wifi was useless.';
    expect([model.classifySentences(text).length, model.opinions(text).length]).toEqual([2, 2]);
    expect(await answer('/sentences', { text })).toEqual({ sentences: model.classifySentences(text) });
    expect(await answer('/opinions', Array(100).fill(text))).toEqual(
      Array(100).fill({ opinions: model.opinions(text) }),
    );
  });

  test('no other origin may read them unless it is named', async () => {
    const response = await fetch(`${server.url}/health`, { headers: { origin: 'https://a.example' } });
    expect(response.headers.has('access-control-allow-origin')).toBe(false);
  });

  test('explain and tag, small and large', async () => {
    const tagger = await loadTagger();
    expect(await answer('/explain', { text: 'not good' })).toEqual(model.explain('not good'));
    expect(await answer('/tag', { text: 'ikr smh' })).toEqual({ tokens: tagger.tag('ikr smh') });
    expect(await answer('/tag', texts(200))).toEqual(texts(200).map((text) => ({ tokens: tagger.tag(text) })));
  });
});

describe('JSON Lines', () => {
  test('each bad line is reported in its place, and the rest is answered', async () => {
    const good = texts(4000).map((text) => JSON.stringify({ text }));
    const bad = ['{"text":', '', '{"text":1}', JSON.stringify('a'.repeat(2 ** 20 + 1)), 'x'.repeat(9 * 2 ** 20)];
    const lines = jsonLines(await (await post('/classify', [...good, ...bad, '"fine"'].join('\r\n'), LINES)).text());
    expect(lines).toEqual([
      ...model.classifyMany(texts(4000)),
      { line: 4001, error: expect.stringContaining('not valid JSON') },
      { line: 4003, error: '"text" must be a string, not number' },
      { line: 4004, error: expect.stringContaining('1 MiB') },
      { line: 4005, error: expect.stringContaining('8 MiB') },
      model.classify('fine'),
    ]);
  });

  test('a client that reads nothing until it has sent everything is not stuck', async () => {
    const upload = request(`${server.url}/classify`, { method: 'POST', headers: { 'content-type': LINES } });
    const responded = once(upload, 'response');
    await once(upload.end(`{"text":"","id":"${'x'.repeat(10_000)}"}\n`.repeat(2000)), 'finish');
    expect(jsonLines(Buffer.concat(await (await responded)[0].toArray()).toString())).toHaveLength(2000);
  });

  test('a client that goes away does no harm', async () => {
    const { upload } = await openStream(server.url);
    await once(upload.destroy(), 'close').catch(() => {});
    expect(await answer('/classify', texts(200))).toHaveLength(200);
  });
});

describe('faults', () => {
  test.each(
    [
      ['{"text": ', 400, /not valid JSON/],
      ['', 400, /not valid JSON|no body/],
      ['{}', 400, /"text" is missing/],
      ['null', 400, /a string or an object, not null/],
      ['{"text": ["a"]}', 400, /"text" must be a string, not an array/],
      ['{"text": 1234567890123456789}', 400, /"text" must be a string, not number/],
      ['{"text": "a", "id": {}}', 400, /"id" must be/],
      ['{"texts": "a"}', 400, /"texts" must be an array/],
      [{ texts: [...texts(500), 7] }, 400, /index 500.*not number/],
      [[...texts(9000), 7], 400, /index 9000.*not number/],
      [{ text: 'good', start: 1 }, 400, /phrase's start and end must be numbers/],
      [{ text: 'good', start: 1, end: 9 }, 400, /from 1 to 9 does not lie/],
      [{ text: 'good', target: ' ' }, 400, /a word or phrase/],
      [{ text: 'good', target: 4 }, 400, /"target" must be/],
      [{ text: 'good', start: 0, end: 1, target: { start: 0, end: 1 } }, 400, /not both/],
      [{ texts: ['good'], start: 0, end: 1 }, 400, /not beside "texts"/],
      [Uint8Array.of(0x22, 0xff, 0x22), 400, /utf-8/],
      [{ text: 'a'.repeat(2 ** 20 + 1) }, 413, /1 MiB/],
      [new Array(500_001).fill(''), 413, /limit of 500000/],
      ['['.repeat(2 ** 24), 413, /objects and arrays/],
    ].map(([body, status, cause]) => ({ body, status, cause })),
  )('$status: $cause', async ({ body, status, cause }) => {
    const response = await post('/classify', body);
    expect([response.status, (await response.json()).error]).toEqual([status, expect.stringMatching(cause as RegExp)]);
  });

  test('a body over the limit is refused before it is sent', async () => {
    const headers = { 'content-type': 'application/json', 'content-length': 2 ** 24 + 1 };
    const upload = request(`${server.url}/classify`, { method: 'POST', headers });
    upload.on('error', () => {}).flushHeaders();
    const [response] = await once(upload, 'response');
    expect([response.statusCode, String(await response.toArray())]).toEqual([413, expect.stringContaining('16 MiB')]);
    upload.destroy();
  });

  test('and a client that sends all of it first still gets the answer', async () => {
    const body = Buffer.alloc(2 ** 26);
    const socket = connect(Number(new URL(server.url).port), options.host).on('error', () => {});
    socket.write(
      `POST /classify HTTP/1.1\r\nHost: a\r\nContent-Type: text/plain\r\nContent-Length: ${body.length}\r\n\r\n`,
    );
    expect(await new Promise((done) => socket.write(body, done))).toBeFalsy();
    expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 413 /);
    socket.destroy();
  });

  test('brackets in a string are no objects', async () => {
    expect(await answer('/classify', { text: 'good', note: '"{'.repeat(2_000_001) })).toEqual(model.classify('good'));
  });

  test.each([
    [{ 'content-type': LINES, 'content-encoding': 'gzip' }, 415, 'must not be compressed'],
    [{ 'content-type': 'text/plain; charset=klingon' }, 415, 'the charset is unknown'],
    [{ 'content-type': 'text/plain; charset=utf-8' }, 400, 'not utf-8 text'],
  ])('a body that %j does not let us read', async (headers, status, cause) => {
    const response = await fetch(`${server.url}/classify`, { method: 'POST', headers, body: gzipSync('"good"') });
    expect([response.status, (await response.json()).error]).toEqual([status, expect.stringContaining(cause)]);
  });

  test('a wrong type, method or route', async () => {
    const responses = [
      await post('/classify', 'a', 'image/png'),
      await fetch(`${server.url}/tag`),
      await post('/x', {}),
    ];
    expect(await Promise.all(responses.map(async (each) => [each.status, (await each.json()).error]))).toEqual([
      [415, expect.stringContaining('application/json')],
      [405, 'this route takes POST'],
      [404, expect.stringContaining('/classify')],
    ]);
  });

  test('a route that takes no phrase says so', async () => {
    const response = await post('/explain', { text: 'good', start: 0, end: 4 });
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining('only /classify')]);
  });

  test('an origin with a path', async () => {
    const command = startCommand(['serve', '--port', '0', '--cors', 'https://a.example/app']);
    expect([await command.status, command.stderr]).toEqual([2, expect.stringContaining('with no path')]);
  });

  test('a port that is taken', async () => {
    await expect(startServer({ ...options, port: Number(new URL(server.url).port) })).rejects.toThrow(/already in use/);
  });
});

describe('operation', () => {
  test('health and single messages are answered while a large batch is at work', async () => {
    const upload = request(`${server.url}/explain`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
    });
    let isAnswered = false;
    const answered = once(upload, 'response')
      .then(([response]) => response.toArray())
      .finally(() => (isAnswered = true));
    await once(upload.end(JSON.stringify(texts(10_000))), 'finish');
    for (let round = 0; round < 3; round++) {
      expect(await (await fetch(`${server.url}/health`)).json()).toEqual({
        status: 'ok',
        model: 'ours',
        recipe: MODEL,
        workers: 1,
      });
      await answer('/classify', texts(100));
    }
    expect(isAnswered).toBe(false);
    await answered;
  });

  test('metrics count messages and requests', async () => {
    const read = (name: string) => metric(server.url, name);
    const messages = 'sentiwasm_messages_total{outcome="neutral"}';
    const requests = 'sentiwasm_http_request_duration_seconds_count{route="/classify",status="200"}';
    const before = [await read(messages), await read(requests)];
    await answer('/classify', ['', '']);
    await answer('/classify', new Array(1000).fill(''));
    expect([await read(messages), await read(requests)]).toEqual([before[0] + 1002, before[1] + 2]);
  });

  test('the command binds to loopback, names its model, and on SIGTERM finishes what it has begun', async () => {
    const [file, list] = [join(folder, 'tickets.swm'), join(folder, 'slang.txt')];
    writeFileSync(file, model.toBytes());
    writeFileSync(list, 'laggy\t-2\n');
    const { command, url } = await startServeCommand('--model', file, '--lexicon', list, '--cors', 'HTTP://A.example/');
    const health = await fetch(`${url}/health`, { headers: { origin: 'http://a.example' } });
    expect([health.headers.get('access-control-allow-origin'), (await health.json()).model]).toEqual([
      'http://a.example',
      'the model tickets.swm with the word list slang.txt',
    ]);
    const { upload, next } = await openStream(url);
    command.child.kill('SIGTERM');
    await until(() => expect(fetch(`${url}/health`)).rejects.toThrow());
    upload.end('"bad"\n');
    expect(await next()).toEqual(model.classify('bad'));
    expect(await command.status).toBe(0);
  });
});
