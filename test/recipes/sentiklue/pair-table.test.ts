import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { PairTable } from '../../../src/recipes/sentiklue/pair-table.js';

it('numbers pairs as a Map does, while it grows', async () => {
  const pairs = fc.array(fc.tuple(fc.nat(30), fc.nat(30)), { maxLength: 400, size: 'max' });
  await fc.assert(
    fc.property(pairs, (list) => {
      const table = new PairTable(0);
      const ids = new Map<string, number>();
      for (const [first, second] of list) {
        const key = `${first} ${second}`;
        expect(table.find(first, second)).toBe(ids.get(key) ?? -1);
        ids.set(key, ids.get(key) ?? ids.size);
        expect(table.add(first, second)).toBe(ids.get(key));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});
