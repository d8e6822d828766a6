import { expect, onTestFinished, test } from 'vitest';
import { load } from '../../src/index.js';
import { createPool } from '../../src/threads/pool.js';
import { capacityFor, rangesOf } from '../../src/threads/text-batches.js';
import { texts } from '../services/support.js';

const model = await load('accurate');

test('a slow model gets small batches, so that an abort leaves little to do', () => {
  const ranges = [...rangesOf(texts(10_000), capacityFor(model), 8)];
  expect(Math.max(...ranges.map(([start, end]) => end - start))).toBeLessThan(200);
});

test("a pool gives the accurate model's own results", async () => {
  const pool = await createPool({ model, workers: 2 });
  onTestFinished(() => pool.close());
  const some = [...texts(200), 'The crew was lovely. The wifi was useless'];
  const results = model.classifyMany(some);
  expect(await pool.classifyMany(some)).toEqual(results);
  expect(await Array.fromAsync(pool.classifyStream(some))).toEqual(results);
  const few = some.slice(-20);
  expect(await pool.classifySentences(few)).toEqual(few.map((text) => model.classifySentences(text)));
  expect(await pool.opinions(few)).toEqual(few.map((text) => model.opinions(text)));
  expect(await pool.classifyTarget(some[200], 25, 29)).toEqual(model.classifyTarget(some[200], 25, 29));
});
