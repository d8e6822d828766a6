import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countLines, LineSplitter, linesOf, TOO_LONG } from '../../src/threads/lines.js';

test('however the bytes are cut, each line comes whole, or is marked as too long', () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\r'), maxLength: 9 });
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 40 }), (lines, step) => {
    const bytes = Buffer.from([...lines, 'last'].join('\n'));
    const splitter = new LineSplitter(12);
    const blocks = [];
    for (let at = 0; at < bytes.length; at += step) blocks.push(...splitter.push(bytes.subarray(at, at + step)));
    blocks.push(...splitter.end());
    const read = blocks.flatMap<unknown>((block) => (block === TOO_LONG ? [block] : linesOf(block).map(String)));
    expect(read).toEqual([...lines, 'last'].map((text) => (Buffer.byteLength(text) > 12 ? TOO_LONG : text)));
    expect(blocks.reduce((sum, block) => sum + countLines(block), 0)).toBe(lines.length + 1);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
