/** Heavy loads on a `sentiwasm serve` of our own, on loopback, while a small request is sent again and again. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type ClientRequest, request } from 'node:http';
import { createInterface } from 'node:readline';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const BODY_BYTES = 16_000_000;
const SMALL_BYTES = 3000;
const PROBE_EVERY_MS = 100;
const STAGGER_MS = 10;
const STALL_MS = 2000;
const LONGEST_LOAD_MS = 500_000;
const HEADERS = { 'content-type': 'application/json' };

export interface Figures {
  /** The server's peak resident memory, which is read from Linux's /proc. */
  megabytes: number;
  slowestSmallMs: number;
  /** How many of the heavy requests were answered, and how many got 503. */
  answered: number;
  refused: number;
}

type Load = (start: (route: string) => ClientRequest, body: Buffer) => Promise<(number | undefined)[]>;

export const LOADS: Record<string, Load> = {
  'one 16 MB /tag': (start, body) => Promise.all([statusOf(start('/tag').end(body))]),
  'eight at once': (start, body) => Promise.all(Array.from({ length: 8 }, () => statusOf(start('/tag').end(body)))),
  '100 stalled uploads': async (start, body) => {
    const statuses: (number | undefined)[] = [];
    const stall = (upload: ClientRequest): Promise<unknown> => {
      upload.on('response', ({ statusCode }) => statuses.push(statusCode));
      return new Promise((sent) => upload.write(body.subarray(0, -1), sent));
    };
    // They begin a moment apart, as all at once they would hold up this process, and with it the small request.
    await Promise.all(
      Array.from({ length: 100 }, (_, index) => sleep(STAGGER_MS * index).then(() => stall(start('/classify')))),
    );
    await sleep(STALL_MS);
    return statuses;
  },
};

/** Runs one load on a new server. A small request that fails is an error. */
export async function runLoad(load: Load, texts: readonly string[], flags: string[] = []): Promise<Figures> {
  const args = ['dist/node/cli.js', 'serve', '--host', '127.0.0.1', '--port', '0', ...flags];
  const server = spawn(process.execPath, args, { timeout: LONGEST_LOAD_MS, killSignal: 'SIGKILL' });
  const [body, small] = [batchOf(texts, BODY_BYTES), batchOf(texts, SMALL_BYTES)];
  try {
    const [line] = await once(createInterface({ input: server.stderr }), 'line');
    const url = /http:\S+/.exec(line)?.[0];
    if (!url) throw new Error(line);
    const headers = { ...HEADERS, 'content-length': body.length };
    let isOver = false;
    const loading = load((route) => request(url + route, { method: 'POST', headers }).on('error', () => {}), body);
    const probing = slowestOf(url, small, () => isOver);
    const [statuses, slowestSmallMs] = await Promise.all([loading.finally(() => (isOver = true)), probing]);
    const count = (status: number): number => statuses.filter((each) => each === status).length;
    const kibibytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))?.[1]);
    return { megabytes: (1024 * kibibytes) / 1e6, slowestSmallMs, answered: count(200), refused: count(503) };
  } finally {
    server.kill('SIGKILL');
  }
}

async function slowestOf(url: string, body: Buffer, isOver: () => boolean): Promise<number> {
  let slowest = 0;
  do {
    const began = performance.now();
    const status = await statusOf(request(`${url}/classify`, { method: 'POST', headers: HEADERS }).end(body));
    if (status !== 200) throw new Error(`a small request got ${status}`);
    slowest = Math.max(slowest, performance.now() - began);
    await sleep(PROBE_EVERY_MS);
  } while (!isOver());
  return slowest;
}

/** Reads the whole answer, and drops it. */
async function statusOf(upload: ClientRequest): Promise<number> {
  const [response] = await once(upload, 'response');
  await finished(response.resume());
  return response.statusCode;
}

function batchOf(texts: readonly string[], bytes: number): Buffer {
  const items: string[] = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(items[items.length - 1]) + 1) {
    items.push(JSON.stringify(texts[items.length % texts.length]));
  }
  return Buffer.from(`[${items}]`);
}
