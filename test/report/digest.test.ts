import { expect, test } from 'vitest';
import { toResult } from '../../src/model/result.js';
import { Digest } from '../../src/report/digest.js';
import { keptRow } from './rows.js';

test('it keeps a bounded sample of the whole stream, and the strongest distinct texts', () => {
  const COUNT = 20_000;
  const digest = new Digest();
  for (let index = 0; index < COUNT; index++) {
    const positive = 0.5 + index / COUNT / 2;
    const kept = keptRow({ text: `${index}`, findings: [toResult(Float64Array.of(positive, 1 - positive, 0))] });
    digest.add([kept, kept]);
  }
  expect(digest.sample).toHaveLength(2000);
  expect(digest.sample.filter((text) => Number(text) < COUNT / 2).length / 2000).toBeCloseTo(0.5, 1);
  expect(digest.strongest.positive.slice(0, 2).map(({ text }) => text)).toEqual(['19999', '19998']);
});
