/** Cold start and memory, each in a new process. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLASSIFIERS } from '../classifiers.js';
import { bundleProbe, runCommand } from '../commands.js';
import type { FirstTexts } from '../probes/start.js';
import type { Context, Table } from '../suite.js';
import { median, timeJobs } from '../timing.js';

const TAGGERS = ['tag', 'pos', 'natural', 'wink-pos-tagger', 'wink-nlp', 'compromise'];
const ENTRIES = [...CLASSIFIERS.map((name) => ['classifier', name]), ...TAGGERS.map((name) => ['tagger', name])];
const BARE = ['bare', 'node'];
/** These run the first texts at every turn, and the rest once. */
const RIVALS = ['default', 'sentiment'];
const TEXTS = 10_000;

export async function run({ texts, scratch, full }: Context): Promise<Table[]> {
  const probe = bundleProbe('bench/probes/start.ts', scratch);
  const textsFile = join(scratch, 'texts.json');
  const sample = texts.slice(0, TEXTS);
  writeFileSync(textsFile, JSON.stringify(sample));
  const start = (...args: string[]): string => runCommand(process.execPath, [probe, ...args]);

  const jobs = Object.fromEntries([BARE, ...ENTRIES].map((entry) => [entry.join(), () => start(...entry)]));
  const turns = full ? 21 : 7;
  const seconds = await timeJobs(jobs, turns);
  const extraMs = (...entry: string[]): number => 1000 * (seconds[entry.join()] - seconds[BARE.join()]);
  const runTexts = (...entry: string[]): FirstTexts => JSON.parse(start(...entry, textsFile));
  const bare = runTexts(...BARE);
  const runs = ENTRIES.map((): FirstTexts[] => []);
  for (let turn = 0; turn < turns; turn++) {
    for (const [index, entry] of ENTRIES.entries()) {
      if (turn === 0 || RIVALS.includes(entry[1])) runs[index].push(runTexts(...entry));
    }
  }
  const rows = ENTRIES.map(([kind, name], index) => {
    const [milliseconds, bytes] = [median(runs[index].map((run) => run.milliseconds)), runs[index][0].bytes];
    return {
      [kind]: name,
      'cold start ms': extraMs(kind, name),
      'first texts ms': milliseconds,
      'memory MB': (bytes - bare.bytes) / 1e6,
    };
  });
  const notes = [
    `Cold start is import, load and first result. Then come the first ${sample.length.toLocaleString('en')} texts, which the engine has yet to compile for, and memory is resident after them. Start and memory are beyond a Node process that loads nothing.`,
  ];
  const [ours, peers] = RIVALS.map((name) => rows[CLASSIFIERS.indexOf(name)]).map(
    (row) => row['cold start ms'] + row['first texts ms'],
  );
  const targets = [
    { name: 'default cold start, ms', value: extraMs('classifier', 'default'), most: 20, aim: 10 },
    { name: 'time of start and first texts, default / sentiment', value: ours / peers, most: 1.2, aim: 0.5 },
  ];
  return [
    { title: 'Cold start and memory: classifiers', rows: rows.slice(0, CLASSIFIERS.length), notes, targets },
    { title: 'Cold start and memory: taggers', rows: rows.slice(CLASSIFIERS.length) },
  ];
}
