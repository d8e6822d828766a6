import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GAP, KIND_BITS, KIND_MASK, matchToken } from '../../src/text/match.js';
import { Scanner } from '../../src/text/scanner.js';

const PIECES = [
  ...'aDwxoT.,!?:;\'"()[]-_*/@#8 3é😀\n\x7f',
  ' ',
  ' ',
  'word',
  'longerword',
  'http',
  'com',
  '555',
  '&amp;',
];

test('the short cut for plain tokens gives what the full matcher gives', () => {
  const scanner = new Scanner();
  const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' }), (pieces) => {
    const { bytes, byteLength, count, starts, ends, kinds } = scanner.scan(pieces.join(''));
    const expected = [];
    for (let position = 0; position < byteLength; ) {
      const match = matchToken(bytes, position);
      if ((match & KIND_MASK) !== GAP) expected.push([position, match >> KIND_BITS, match & KIND_MASK]);
      position = match >> KIND_BITS;
    }
    const found = Array.from({ length: count }, (_, index) => [starts[index], ends[index], kinds[index]]);
    expect(found.join(' ')).toBe(expected.join(' '));
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
});
