import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { afterEach, expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { jsonLines, MODEL, metric, texts, until } from '../support.js';
import { LINES, serverFor } from './support.js';

const MIB = 2 ** 20;
const model = await load(MODEL);
const { server, post, answer } = await serverFor(model);
const held = () => metric(server.url, 'sentiwasm_http_bytes_in_progress');
const uploads: { destroy(): unknown }[] = [];

afterEach(async () => {
  for (const upload of uploads.splice(0)) upload.destroy();
  await until(async () => expect(await held()).toBe(0), 10_000);
});

function begin(headers: object, route = '/classify') {
  const upload = request(server.url + route, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
  });
  uploads.push(upload.on('error', () => {}));
  return upload;
}

/** Announces bodies that leave only so many bytes of the large share. */
async function fill(leaving = 0) {
  const before = await held();
  for (let count = 0; count < 4; count++) {
    begin({ 'content-length': 16 * MIB - (count === 0 ? leaving + before : 0) }).flushHeaders();
  }
  await until(async () => expect(await held()).toBe(64 * MIB - leaving));
}

test('past the bound a large request gets 503, a small one its answer, and room comes back', async () => {
  await fill();
  for (const type of ['application/json', LINES]) {
    const response = await post('/classify', texts(5000), type);
    expect([response.status, response.headers.get('retry-after'), await response.json()]).toEqual([
      503,
      '1',
      { error: expect.stringContaining('too much work') },
    ]);
  }
  expect(await answer('/classify', texts(100))).toEqual(model.classifyMany(texts(100)));
  uploads[0].destroy();
  await until(async () => expect(await answer('/classify', texts(5000))).toHaveLength(5000));
});

test('a body of no stated length is counted as it comes, and its sender gets to read the refusal', async () => {
  await fill(MIB);
  const upload = begin({});
  upload.write('"');
  const [[response]] = await Promise.all([once(upload, 'response'), once(upload.end(Buffer.alloc(8 * MIB)), 'finish')]);
  expect(response.statusCode).toBe(503);
});

test('such a body is still held to 16 MiB', async () => {
  const upload = begin({});
  upload.write('"');
  const [[response]] = await Promise.all([
    once(upload, 'response'),
    once(upload.end(Buffer.alloc(24 * MIB)), 'finish'),
  ]);
  expect(response.statusCode).toBe(413);
});

test('a stream ends with an error line if there is no room for its long line', async () => {
  await fill(MIB);
  const upload = begin({ 'content-type': LINES });
  upload.write('"good"\n');
  const [response] = await once(upload, 'response');
  upload.end(`"${'a'.repeat(2 * MIB)}"\n"bad"\n`);
  expect(jsonLines(Buffer.concat(await response.toArray()).toString())).toEqual([
    model.classify('good'),
    { error: expect.stringContaining('busy'), line: 2 },
  ]);
});

test('a large answer is made only as fast as it is read, and no further once the client has left', async () => {
  const tagged = () => metric(server.url, 'sentiwasm_messages_total{outcome="tagged"}');
  const upload = begin({}, '/tag').end(JSON.stringify(Array(6000).fill('so good '.repeat(125))));
  await once(upload, 'response');
  await answer('/classify', texts(1500));
  upload.destroy();
  await until(async () => expect(await held()).toBe(0));
  const before = await tagged();
  await answer('/classify', texts(1500));
  expect([before < 3000, await tagged()]).toEqual([true, before]);
});

test('pipelined requests give their room back if the client leaves', async () => {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  const head = (length: number) =>
    `POST /tag HTTP/1.1\r\nHost: a\r\nContent-Type: text/plain\r\nContent-Length: ${length}\r\n\r\n`;
  socket.write(`${head(200_000)}${'. ,'.repeat(70_000).slice(0, 200_000)}${head(16 * MIB)}`);
  uploads.push(socket);
  await until(async () => expect(await held()).toBeGreaterThan(16 * MIB));
});
