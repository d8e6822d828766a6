import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GAP, KIND_BITS, KIND_MASK, matchToken } from '../../../src/text/scan/match.js';
import { scan, scanUtf8 } from '../../../src/text/tokens.js';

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
    const tokens = scan(pieces.join(''));
    const expected = [];
    for (let position = 0; position < tokens.byteLength;) {
      // Scanning has blanked any Markdown.
      const match = matchToken(position);
      const [end, kind] = [match >> KIND_BITS, match & KIND_MASK];
      if (kind !== GAP) expected.push([position, end, kind]);
      position = end;
    }
    const found = Array.from({ length: tokens.count }, (_, at) => [tokens.start(at), tokens.end(at), tokens.kind(at)]);
    return found.join(' ') === expected.join(' ');
  });
  await fc.assert(property, { seed: 1, numRuns: 10_000 });
});

test('bytes are scanned as their string is', async () => {
  const spelt = (tokens) =>
    Array.from({ length: tokens.count }, (_, at) => `${tokens.kind(at)} ${tokens.spelling(at)}`);
  const property = fc.property(fc.array(fc.constantFrom(...PIECES, '’', '\\u00e9')), (pieces) => {
    const bytes = new TextEncoder().encode(`x${pieces.join('')}`);
    const fromBytes = spelt(scanUtf8(new DataView(bytes.buffer), 1, bytes.length));
    expect(fromBytes).toEqual(spelt(scan(pieces.join(''))));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
