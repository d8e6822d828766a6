/**
 * The long runs: `npm run soak -- [PART] [SECONDS] [SEED]`. With no part, or `all`, every part runs; `fuzz` names
 * every fuzzer. SECONDS is how long each fuzzer runs, from SEED on. Each part has a process of its own, with a capped
 * heap. The checks of time and memory first show that they catch a planted fault.
 */
import { spawnSync } from 'node:child_process';
import { FUZZERS } from './fuzz/index.js';
import { fuzz } from './soak/fuzz.js';
import { linear } from './soak/linear.js';
import { loads, newWords } from './soak/memory.js';
import { millionRows } from './soak/training.js';

interface Part {
  run(seconds?: number, seed?: number): Promise<void>;
  heapMegabytes: number;
}

const fuzzers = Object.keys(FUZZERS).map((name): [string, Part] => [
  `fuzz-${name}`,
  { run: (seconds, seed) => fuzz(name, seconds, seed), heapMegabytes: 256 },
]);
const PARTS = new Map<string, Part>([
  ...fuzzers,
  ['linear', { run: linear, heapMegabytes: 512 }],
  ['new-words', { run: newWords, heapMegabytes: 128 }],
  ['loads', { run: loads, heapMegabytes: 128 }],
  ['million-rows', { run: millionRows, heapMegabytes: 2048 }],
]);

function runApart(name: string, numbers: string[]): boolean {
  const flags = [...process.execArgv, '--expose-gc', `--max-old-space-size=${PARTS.get(name)?.heapMegabytes}`];
  const { status } = spawnSync(process.execPath, [...flags, process.argv[1], name, ...numbers], { stdio: 'inherit' });
  console.log(`${name}: ${status === 0 ? 'held' : 'FAILED'}`);
  return status === 0;
}

const [wanted = 'all', ...numbers] = process.argv.slice(2);
const names = [...PARTS.keys()].filter((name) => wanted === 'all' || name.startsWith(wanted));
if (names.length === 0 || !numbers.every((number) => Number(number) > 0)) {
  console.error(`usage: npm run soak -- [all|fuzz|${[...PARTS.keys()].join('|')}] [SECONDS] [SEED]`);
  process.exitCode = 2;
} else if (globalThis.gc && PARTS.has(wanted)) {
  await PARTS.get(wanted)?.run(...numbers.map(Number));
} else if (names.filter((name) => !runApart(name, numbers)).length > 0) {
  process.exitCode = 1;
}
