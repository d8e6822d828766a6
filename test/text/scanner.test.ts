import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ends, keys, kinds, starts, view } from '../../src/text/buffers.js';
import { MENTION } from '../../src/text/kinds.js';
import { GAP, KIND_BITS, KIND_MASK, matchToken } from '../../src/text/match.js';
import { scanner } from '../../src/text/scanner.js';
import { IGNORE_CASE, writeKey } from '../../src/text/word-keys.js';

const PIECES = [
  ...'aDwxoT.,!?:;\'"()[]-_*/@#8 3é😀𝐀\0`\n\x7f',
  ' ',
  ' ',
  'word',
  'longerword',
  'TwelveLetter',
  'http',
  'com',
  '555',
  '&amp;',
];

test('the short cut for plain tokens gives what the full matcher gives', () => {
  const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' }), (pieces) => {
    const { byteLength, count } = scanner.scan(pieces.join(''));
    const expected = [];
    for (let position = 0; position < byteLength; ) {
      const match = matchToken(position);
      const [end, kind, key] = [match >> KIND_BITS, match & KIND_MASK, new Int32Array(4)];
      writeKey(view, position, kind < MENTION ? end - position : 0, IGNORE_CASE, key, 0);
      if (kind !== GAP) expected.push([position, end, kind, key]);
      position = end;
    }
    const found = Array.from({ length: count }, (_, index) => [
      starts[index],
      ends[index],
      kinds[index],
      keys.subarray(4 * index, 4 * index + 4),
    ]);
    expect(found.join(' ')).toBe(expected.join(' '));
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
});

test('bytes are scanned as their string is', () => {
  const tokens = ({ count }) => Array.from({ length: count }, (_, at) => `${kinds[at]} ${scanner.spelling(at)}`);
  const property = fc.property(fc.array(fc.constantFrom(...PIECES, '’', '\\u00e9')), (pieces) => {
    const bytes = new TextEncoder().encode(`x${pieces.join('')}`);
    const fromBytes = tokens(scanner.scanUtf8(new DataView(bytes.buffer), 1, bytes.length));
    expect(fromBytes).toEqual(tokens(scanner.scan(pieces.join(''))));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
