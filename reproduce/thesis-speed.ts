/** Figure 5.1: the test set ten times over, shared among threads that each run the whole pipeline. */
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { messages } from '../models/build/data.js';
import { table } from './markdown.js';
import { ONE_THREAD } from './thesis-published.js';
import type { Job, Pipeline } from './thesis-speed-worker.js';

const REPEATS = 10;
/** Two folders below the root, like `dist/node`, so that the bundle finds the shipped models. */
const WORKER = resolve('.cache/reproduce/thesis-speed-worker.js');

const PIPELINES: [Pipeline, title: string, published: string][] = [
  ['ours', 'five stages, our tagger', `${ONE_THREAD.ark} (ARK)`],
  ['wink', "five stages, wink-nlp's tagger", `${ONE_THREAD.gate} (GATE)`],
  ['fused', '`model.classify`', ''],
];

/** 1, 2, 4… and the number of cores. */
function threadCounts(): number[] {
  const cores = availableParallelism();
  return [...Array.from({ length: Math.ceil(Math.log2(cores)) }, (_, power) => 2 ** power), cores];
}

/** Tweets a second, by the clock and by processor time. Loading is not timed. */
async function measure(pipeline: Pipeline, texts: string[], threads: number): Promise<{ clock: number; cpu: number }> {
  const share = Math.ceil(texts.length / threads);
  const workers = Array.from({ length: threads }, (_, thread) => {
    const workerData: Job = { pipeline, texts: texts.slice(thread * share, (thread + 1) * share) };
    return new Worker(WORKER, { workerData, execArgv: [] });
  });
  const allReport = (): Promise<unknown> => Promise.all(workers.map((worker) => once(worker, 'message')));
  await allReport();
  const [start, usage] = [performance.now(), process.cpuUsage()];
  for (const worker of workers) worker.postMessage('start');
  await allReport();
  const [milliseconds, { user, system }] = [performance.now() - start, process.cpuUsage(usage)];
  await Promise.all(workers.map((worker) => worker.terminate()));
  return { clock: (1e3 * texts.length) / milliseconds, cpu: (1e6 * texts.length) / (user + system) };
}

export async function speedTable(): Promise<string> {
  await build({
    entryPoints: ['reproduce/thesis-speed-worker.ts'],
    outfile: WORKER,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  const tweets = messages('messages/semeval2013/test').map(({ text }) => text);
  const texts = Array.from({ length: REPEATS }, () => tweets).flat();
  const rows: string[][] = [];
  for (const [pipeline, title, published] of PIPELINES) {
    for (const threads of threadCounts()) {
      const { clock, cpu } = await measure(pipeline, texts, threads);
      const rates = [clock, cpu].map((rate) => Math.round(rate).toLocaleString('en'));
      rows.push([title, String(threads), ...rates, threads === 1 ? published : '']);
    }
  }
  return table(['pipeline', 'threads', 'tweets a second', 'tweets a CPU second', 'the thesis'], rows);
}
