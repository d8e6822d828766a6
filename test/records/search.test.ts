import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteBuffer } from '../../src/records/bytes/byte-buffer.js';
import { countOf, find, findMark, isBlank } from '../../src/records/bytes/search.js';

const COMMA = 0x2c;

test('searches by the word agree with searches by the byte', async () => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(COMMA, COMMA + 1, COMMA + 0x80, 0x20, 0x21, 0x22, 0x23));
  const property = fc.property(fc.array(byte, { maxLength: 30 }), fc.nat(4), fc.nat(4), (bytes, start, cut) => {
    const source = ByteBuffer.of(Uint8Array.from(bytes));
    const end = Math.max(bytes.length - cut, 0);
    const places = (isSought) => [...bytes.keys()].filter((at) => at >= start && at < end && isSought(bytes[at]));
    const commas = places((code) => code === COMMA);
    const marks = places((code) => code === COMMA || code === 0x22 || code < 0x20);
    expect([find, findMark, countOf].map((search) => search(source, COMMA, start, end))).toEqual([
      commas[0] ?? end,
      marks[0] ?? end,
      commas.length,
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a character is blank if trim removes it', () => {
  const characters = Array.from({ length: 0x10100 }, (_, code) => String.fromCodePoint(code));
  const blanks = characters.filter((character) => {
    const source = ByteBuffer.of(character);
    return isBlank(source, 0, source.length);
  });
  expect(blanks).toEqual(characters.filter((character) => character.trim() === ''));
});
