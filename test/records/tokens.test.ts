import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteBuffer } from '../../src/records/bytes/byte-buffer.js';
import { writeTokenList } from '../../src/records/write/tokens.js';
import { MAX_TEXT_LENGTH } from '../../src/text/limits.js';

const RUNS = { seed: 1, numRuns: 1000 };

const text = fc.string({ unit: fc.constantFrom(...'aZ0 ,"\\/\0\t\n\x1f\x7f\x80é東😍\u2028', '\ud800', '\udc00') });
const offset = fc.oneof(fc.nat(MAX_TEXT_LENGTH), fc.constantFrom(0, 9, 10, 99, 100, 999_999, 1_000_000));
/** A score runs from -1 to 1, so a token moves it by 2 at most. */
const weight = fc.oneof(
  fc.double({ min: -2, max: 2, noNaN: true }),
  fc.integer({ min: -20, max: 20 }).map((tenths) => tenths / 10),
  fc.integer({ min: -2e9, max: 2e9 }).map((steps) => steps / 1e9),
);
const placed = { text, start: offset, end: offset };
const tokenLists = fc.oneof(fc.array(fc.record({ ...placed, tag: text })), fc.array(fc.record({ ...placed, weight })));

function written(tokens: Parameters<typeof writeTokenList>[1], isInCell: boolean) {
  const out = ByteBuffer.of('before,');
  writeTokenList(out, tokens, isInCell);
  return out.text();
}

function expected(tokens: object[]) {
  return JSON.stringify(tokens, (key, value) => (key === 'weight' ? Number(value.toFixed(4)) : value));
}

test('a token list is what JSON.stringify writes, with weights to four decimals', async () => {
  const property = fc.property(tokenLists, (tokens) => {
    expect(written(tokens, false)).toBe(`before,${expected(tokens)}`);
  });
  await fc.assert(property, RUNS);
});

test('in a table it is one cell that holds the same', async () => {
  const property = fc.property(tokenLists, (tokens) => {
    expect(parse(written(tokens, true))).toEqual([['before', expected(tokens)]]);
  });
  await fc.assert(property, RUNS);
});
