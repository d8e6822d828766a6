import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Block, Cutter } from '../../src/records/bytes/cutter.js';
import { openRecords } from '../../src/records/index.js';
import { chunksOf } from './read.js';

test('however the bytes arrive, each line comes whole under its number, or is marked as too long', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\r'), maxLength: 9 });
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 40 }), (given, size) => {
    const lines = [...given.map((text) => `${text}\n`), 'last'];
    const cutter = new Cutter(12);
    const read: (string | null)[] = [];
    const take = ({ bytes, line: first, isOversize }: Block) => {
      expect(first).toBe(read.length + 1);
      read.push(
        ...(isOversize
          ? [null]
          : Buffer.from(bytes)
              .toString()
              .split(/(?<=\n)/)),
      );
    };
    for (const chunk of chunksOf(lines.join(''), size)) for (const block of cutter.push(chunk)) take(block);
    take(cutter.end());
    expect(read).toEqual(lines.map((text) => (Buffer.byteLength(text) > 13 ? null : text)));
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test.each([
  [0.00001, 2 ** 18],
  [0.002, 50_000],
  [1, 2 ** 13],
])('at %d ms a byte, blocks settle at %i bytes', async (pace, expected) => {
  const { blocks } = await openRecords([Buffer.from('a line\n'.repeat(200_000))], { name: 'a.txt' });
  const sizes = [];
  for await (const { bytes } of blocks) {
    sizes.push(bytes.length);
    blocks.finish({ bytesRead: bytes.length, milliseconds: pace * bytes.length });
  }
  expect(sizes[3] / expected).toBeCloseTo(1, 1);
  expect(blocks.shareFinished).toBe(1);
});
