import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { load } from '../../src/index.js';
import { metric, startServeCommand, texts, until } from '../services/support.js';
import { LOADS, runLoad } from './http/loads.js';

const POST = { method: 'POST', headers: { 'content-type': 'application/json' } };
const tweets = texts(1000).map((text) => `${text}, and we went on about it for most of the rest of the afternoon`);

test.runIf(process.platform === 'linux').each([
  ['eight at once', { answered: 4, refused: 4 }],
  ['100 stalled uploads', { answered: 0, refused: 96 }],
])('%s: memory stays under 1 GB, and small requests are answered', async (name, counts) => {
  const figures = await runLoad(LOADS[name], tweets, ['--workers', '2']);
  expect(figures).toMatchObject(counts);
  expect(figures.megabytes).toBeLessThan(1000);
});

test.each([
  ['in pieces', '/classify', JSON.stringify(texts(100_000)), 100_000],
  ['in one piece', '/tag', JSON.stringify(['!?'.repeat(3), '. ,'.repeat(80_000)]), 2],
])('on SIGTERM, a slow reader gets the whole of an answer %s', async (_, route, body, count) => {
  const { command, url } = await startServeCommand();
  const [response] = await once(request(url + route, POST).end(body), 'response');
  command.child.kill('SIGTERM');
  await until(() => expect(fetch(`${url}/health`)).rejects.toThrow());
  await sleep(1000);
  expect(command.child.exitCode).toBeNull();
  expect(JSON.parse(Buffer.concat(await response.toArray()).toString())).toHaveLength(count);
  expect([await command.status, command.stderr]).toEqual([0, expect.stringMatching(/have begun\n$/)]);
});

test('with a slow model, small requests pass a long text, and work for a client that has left is dropped', async () => {
  const model = await load('accurate');
  const { command, url } = await startServeCommand('--model', 'accurate');
  const answer = async (route: string, body: unknown) =>
    (await fetch(url + route, { ...POST, body: JSON.stringify(body) })).json();
  // Each body would keep the one worker for minutes. The encoder still reads a text of this length.
  const long = 'The crew was lovely but the wifi was useless. '.repeat(1800);
  for (const body of [Array(100).fill(long), Array(100_000).fill(tweets[0])]) {
    const upload = request(`${url}/opinions`, POST).on('error', () => {});
    await once(upload.end(JSON.stringify(body)), 'finish');
    await sleep(1000);
    expect(await (await fetch(`${url}/health`)).json()).toMatchObject({ model: 'the accurate model' });
    expect(await answer('/classify', tweets.slice(0, 30))).toEqual(model.classifyMany(tweets.slice(0, 30)));
    expect(await metric(url, 'sentiwasm_http_bytes_in_progress')).toBeGreaterThan(long.length);
    upload.destroy();
    await until(async () => expect(await metric(url, 'sentiwasm_http_bytes_in_progress')).toBe(0));
  }
  // This needs that worker, and so would wait behind whatever went on.
  const batch = tweets.slice(0, 300);
  expect(await answer('/classify', batch)).toEqual(model.classifyMany(batch));
  const cpuSeconds = () => metric(url, 'process_cpu_seconds_total');
  const before = await cpuSeconds();
  await sleep(2000);
  expect((await cpuSeconds()) - before).toBeLessThan(0.3);
  expect(command.stderr).not.toMatch(/sentiwasm: /);
});
