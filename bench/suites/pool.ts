/** What a second worker thread brings: in the pool, and to `classify` on a large file. */
import { writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { runCommand } from '../commands.js';
import { builtPath, importBuilt } from '../packages.js';
import { cycled, toJsonLines } from '../services.js';
import type { Context, Table } from '../suite.js';
import { timeJobs } from '../timing.js';

const POOL_TEXTS = { sentistorm: 80_000, default: 600_000, accurate: 2000 };
const PARTS_TEXTS = 150_000;
const POOL_RUNS = 3;
/** About ten seconds' work for one thread. */
const FILE_ROWS = 5_000_000;
const LEAST_SPEEDUP = 1.7;

type Rates = { one: number; two: number };

type Call = 'classifyMany' | 'classifySentences' | 'opinions';

async function poolRates(model: string, texts: string[], call: Call = 'classifyMany'): Promise<Rates> {
  const { createPool } = await importBuilt<typeof import('../../src/threads/pool.js')>('pool');
  const pools = [await createPool({ model, workers: 1 }), await createPool({ model, workers: 2 })];
  const jobs = { one: () => pools[0][call](texts), two: () => pools[1][call](texts) };
  await timeJobs(jobs);
  const { one, two } = await timeJobs(jobs, POOL_RUNS);
  await Promise.all(pools.map((pool) => pool.close()));
  return { one: texts.length / one, two: texts.length / two };
}

async function fileRates({ texts, scratch, full }: Context): Promise<Rates> {
  const file = join(scratch, 'large.jsonl');
  const passes = Math.ceil(FILE_ROWS / texts.length);
  writeFileSync(file, Buffer.concat(new Array(passes).fill(Buffer.from(toJsonLines(texts)))));
  const job = (workers: number) => () =>
    runCommand(process.execPath, [builtPath('cli'), 'classify', file, '--workers', String(workers), '--out', devNull]);
  const { one, two } = await timeJobs({ one: job(1), two: job(2) }, full ? POOL_RUNS : 1);
  return { one: (passes * texts.length) / one, two: (passes * texts.length) / two };
}

export async function run(context: Context): Promise<Table[]> {
  const rates = {
    'pool, sentistorm': await poolRates('sentistorm', cycled(context.texts, POOL_TEXTS.sentistorm)),
    'pool, default': await poolRates('default', cycled(context.texts, POOL_TEXTS.default)),
    'pool, accurate': await poolRates('accurate', cycled(context.texts, POOL_TEXTS.accurate)),
    'large file, default': await fileRates(context),
    'pool, default, sentences': await poolRates('default', cycled(context.texts, PARTS_TEXTS), 'classifySentences'),
    'pool, default, opinions': await poolRates('default', cycled(context.texts, PARTS_TEXTS), 'opinions'),
  };
  const rows = Object.entries(rates).map(([work, { one, two }]) => ({
    work,
    '1 worker, messages/s': one,
    '2 workers, messages/s': two,
    times: two / one,
  }));
  const targets = [rows[0], rows[3]].map(({ work, times }) => ({
    name: `2 workers against 1: ${work}`,
    value: times,
    least: LEAST_SPEEDUP,
  }));
  const notes = ['The texts repeat. The file is JSON Lines, and its time includes start-up.'];
  return [{ title: 'Worker threads', rows, notes, targets }];
}
