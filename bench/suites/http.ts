/** `sentiwasm serve` on loopback, with wrk as the client on the same cores. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalled, runCommand } from '../commands.js';
import { withService } from '../services.js';
import type { Context, Table } from '../suite.js';
import { batches } from '../timing.js';

const TITLE = 'HTTP on loopback';
const BATCH = 1000;
const WARM_UP_SECONDS = 2;
const SECONDS = 6;
const CONNECTIONS = { single: 16, batch: 4 };

type Figures = Record<'perSecond' | 'medianMs' | 'p99Ms' | 'errors', number>;

function load(url: string, bodies: object[], connections: number, scratch: string): Figures {
  const file = join(scratch, 'bodies.jsonl');
  writeFileSync(file, bodies.map((body) => `${JSON.stringify(body)}\n`).join(''));
  const wrk = (seconds: number): string =>
    runCommand('wrk', [
      '-t1',
      `-c${connections}`,
      `-d${seconds}s`,
      '-s',
      'bench/probes/post.lua',
      `${url}/classify`,
      '--',
      file,
    ]);
  wrk(WARM_UP_SECONDS);
  const figures: Figures = JSON.parse(wrk(SECONDS).trim().split('\n').at(-1) as string);
  if (figures.errors > 0) throw new Error(`${figures.errors} requests failed`);
  return figures;
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  if (!isInstalled('wrk')) return [{ title: TITLE, rows: [], notes: ['Left out, since no `wrk` is on the PATH.'] }];
  const lists = batches(texts, BATCH);
  const [single, batch] = await withService(['serve', '--port', '0'], /http:\S+/, async ([url]) => [
    load(
      url,
      texts.map((text) => ({ text })),
      CONNECTIONS.single,
      scratch,
    ),
    load(
      url,
      lists.map((list) => ({ texts: list })),
      CONNECTIONS.batch,
      scratch,
    ),
  ]);
  const row = (size: number, connections: number, { perSecond, medianMs, p99Ms }: Figures) => ({
    'messages a request': size,
    connections,
    'messages/s': size * perSecond,
    'median, ms': medianMs,
    'p99, ms': p99Ms,
  });
  const rows = [row(1, CONNECTIONS.single, single), row(lists[0].length, CONNECTIONS.batch, batch)];
  const targets = [
    { name: 'HTTP, single requests a second', value: single.perSecond, least: 10_000 },
    { name: 'HTTP, p99 of single requests in ms', value: single.p99Ms, most: 10 },
    { name: 'HTTP, messages a second in batches', value: rows[1]['messages/s'], least: 200_000 },
  ];
  return [
    {
      title: TITLE,
      rows,
      notes: ['The default model. Each connection sends its next request when it has an answer.'],
      targets,
    },
  ];
}
