import { setImmediate as turn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gather, mapInOrder } from '../../src/threads/in-order.js';

async function turns(count: number) {
  for (let done = 0; done < count; done++) await turn();
}

test('results keep their order and the work stays bounded, whatever finishes first', async () => {
  const property = fc.property(fc.array(fc.nat(4)), fc.integer({ min: 1, max: 5 }), async (delays, limit) => {
    let running = 0;
    const work = async ([index, delay]: [number, number]) => {
      expect(++running).toBeLessThanOrEqual(limit);
      await turns(delay);
      running--;
      return index;
    };
    expect(await Array.fromAsync(mapInOrder(delays.entries(), work, limit))).toEqual([...delays.keys()]);
  });
  await fc.assert(property, { seed: 1 });
});

test('gathering loses nothing and overfills no batch, however the items come', async () => {
  const property = fc.property(fc.array(fc.nat(2), { size: 'medium' }), fc.nat(3), async (delays, readerDelay) => {
    async function* source() {
      for (const [index, delay] of delays.entries()) yield await turns(delay).then(() => index);
    }
    const batches = [];
    for await (const batch of gather(source(), 4, () => 1)) batches.push(await turns(readerDelay).then(() => batch));
    expect(batches.flat()).toEqual([...delays.keys()]);
    expect(batches.every(({ length }) => length >= 1 && length <= 4)).toBe(true);
  });
  await fc.assert(property, { seed: 2 });
});

test('a source that is ready fills its batches', async () => {
  expect(await Array.fromAsync(gather([1, 2, 3, 4, 5], 2, () => 1))).toEqual([[1, 2], [3, 4], [5]]);
});

test("a source's error comes after the items before it", async () => {
  function* source() {
    yield* [1, 2];
    throw new Error('broken');
  }
  const seen: number[] = [];
  const read = async () => {
    for await (const batch of mapInOrder(
      gather(source(), 9, () => 1),
      async (items) => items,
      4,
    ))
      seen.push(...batch);
  };
  await expect(read()).rejects.toThrow('broken');
  expect(seen).toEqual([1, 2]);
});
