import assert from 'node:assert/strict';
import { fuzzOnce } from '../fuzz/index.js';
import { cpuSeconds, peakMegabytes } from './usage.js';

const MOST_FAULTS = 8;
const LONGEST_CASE_SECONDS = 2;

/** Tries the seeds from `first` on, for a time. */
export async function fuzz(name: string, seconds = 120, first = 1): Promise<void> {
  const faults: string[] = [];
  const deadline = Date.now() + 1000 * seconds;
  let accepted = 0;
  let seed = first;
  for (; Date.now() < deadline && faults.length < MOST_FAULTS; seed++) {
    const start = cpuSeconds();
    try {
      if (await fuzzOnce(name, seed)) accepted++;
    } catch (error) {
      faults.push((error as Error).message);
    }
    if (cpuSeconds() - start > LONGEST_CASE_SECONDS) faults.push(`${name}, seed ${seed}: too slow`);
  }
  console.log(`${name}: ${seed - first} inputs in ${seconds} s, ${accepted} accepted, peak ${peakMegabytes()} MB`);
  assert.ok(faults.length === 0, faults.join('\n'));
}
