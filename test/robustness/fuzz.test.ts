import { expect, test } from 'vitest';
import { FUZZERS, fuzzOnce } from './fuzz/index.js';

/** `npm run soak` goes on from here. */
const SEEDS = 80;

test.each(Object.keys(FUZZERS))('%s: made-up input is refused clearly or handled soundly', async (name) => {
  let accepted = 0;
  for (let seed = 1; seed <= SEEDS; seed++) if (await fuzzOnce(name, seed)) accepted++;
  // A fuzzer whose inputs all take one way tests little.
  expect(accepted).toBeGreaterThan(SEEDS / 10);
  expect(accepted).toBeLessThan(SEEDS);
});
