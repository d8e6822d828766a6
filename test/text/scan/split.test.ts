import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MENTION } from '../../../src/text/kinds.js';
import { ends, keys, kinds, starts, view } from '../../../src/text/scan/buffers.js';
import { GAP, KIND_BITS, KIND_MASK, matchToken } from '../../../src/text/scan/match.js';
import { scan, scanUtf8 } from '../../../src/text/tokens.js';
import { IGNORE_CASE, writeKey } from '../../../src/text/words/word-keys.js';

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

test('the short cut for plain tokens gives what the full matcher gives', async () => {
  const property = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: 'max' }), (pieces) => {
    const { byteLength, count } = scan(pieces.join(''));
    const expected = [];
    for (let position = 0; position < byteLength;) {
      // Scanning has blanked any Markdown.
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
    return found.join(' ') === expected.join(' ');
  });
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test('bytes are scanned as their string is', async () => {
  const spelt = (tokens) => Array.from({ length: tokens.count }, (_, at) => `${kinds[at]} ${tokens.spelling(at)}`);
  const property = fc.property(fc.array(fc.constantFrom(...PIECES, '’', '\\u00e9')), (pieces) => {
    const bytes = new TextEncoder().encode(`x${pieces.join('')}`);
    const fromBytes = spelt(scanUtf8(new DataView(bytes.buffer), 1, bytes.length));
    expect(fromBytes).toEqual(spelt(scan(pieces.join(''))));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
