/** `sentiwasm serve` on loopback, with wrk as the client on the same cores. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInstalled, runCommand } from '../commands.js';
import { withService } from '../services.js';
import type { Context, Table } from '../suite.js';
import { batches } from '../timing.js';

const TITLE = 'HTTP on loopback';
const WARM_UP_SECONDS = 2;
const SECONDS = 5;
const LOADS = ['/classify', '/sentences', '/opinions', '/explain', '/tag'].flatMap((route) => [
  { route, size: 1, connections: 16 },
  { route, size: 1000, connections: 4 },
]);

type Figures = Record<'perSecond' | 'medianMs' | 'p99Ms' | 'errors', number>;

function load(url: string, bodies: object[], connections: number, scratch: string): Figures {
  const file = join(scratch, 'bodies.jsonl');
  writeFileSync(file, bodies.map((body) => `${JSON.stringify(body)}\n`).join(''));
  const wrk = (seconds: number): string =>
    runCommand('wrk', ['-t1', `-c${connections}`, `-d${seconds}s`, '-s', 'bench/probes/post.lua', url, '--', file]);
  wrk(WARM_UP_SECONDS);
  const figures: Figures = JSON.parse(wrk(SECONDS).trim().split('\n').at(-1) as string);
  if (figures.errors > 0) throw new Error(`${figures.errors} requests failed`);
  return figures;
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  if (!isInstalled('wrk')) return [{ title: TITLE, rows: [], notes: ['Left out, since no `wrk` is on the PATH.'] }];
  const rows = await withService(['serve', '--port', '0'], /http:\S+/, async ([url]) =>
    LOADS.map(({ route, size, connections }) => {
      const lists = batches(texts, size);
      const bodies = lists.map((list) => (size === 1 ? { text: list[0] } : { texts: list }));
      const { perSecond, medianMs, p99Ms } = load(url + route, bodies, connections, scratch);
      return {
        route,
        'messages a request': lists[0].length,
        connections,
        'messages/s': lists[0].length * perSecond,
        'median, ms': medianMs,
        'p99, ms': p99Ms,
      };
    }),
  );
  const [single, batch] = rows;
  const targets = [
    { name: 'HTTP, single requests a second', value: single['messages/s'], least: 10_000 },
    { name: 'HTTP, p99 of single requests in ms', value: single['p99, ms'], most: 10 },
    { name: 'HTTP, messages a second in batches', value: batch['messages/s'], least: 200_000 },
  ];
  const notes = ['The default model. Each connection sends its next request when it has an answer.'];
  return [{ title: TITLE, rows, notes, targets }];
}
