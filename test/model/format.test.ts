import { expect, test } from 'vitest';
import { checksum, decodeParts, encodeParts, seal } from '../../src/model/format.js';

const parts = { name: 'é', nested: { weights: Float32Array.of(1.5, -2), list: [{ ids: Int8Array.of(1, 2, 3) }] } };

function withHeader(from, to) {
  const text = Buffer.from(encodeParts(parts)).toString('latin1');
  return seal(new Uint8Array(Buffer.from(text.replace(from, to), 'latin1')));
}

test('the checksum is MurmurHash3, by its published test values', () => {
  expect(checksum(Int32Array.of(0))).toBe(0x2362f9de);
  expect(checksum(Int32Array.of(-1))).toBe(0x76293b50);
  expect(checksum(Int32Array.of(0x87654321))).toBe(0xf55b516b);
});

test('parts come back as they went in, from any offset in a buffer', () => {
  const shifted = Uint8Array.of(0, ...encodeParts(parts)).subarray(1);
  expect(decodeParts(shifted)).toEqual(parts);
});

test('a foreign, cut, damaged or newer file gets an error that says which', () => {
  const file = encodeParts(parts);
  expect(() => decodeParts(new Uint8Array())).toThrow('empty');
  expect(() => decodeParts(Buffer.from('id,text\n'))).toThrow('not a sentiwasm model');
  expect(() => decodeParts(file.subarray(0, 10))).toThrow('cut short');
  expect(() => decodeParts(file.subarray(0, -1))).toThrow('cut short');
  expect(() => decodeParts(file.with(-6, 9))).toThrow('checksum');
  expect(() => decodeParts(file.with(8, 2))).toThrow('format version 2, newer');
});

test('a header that lies is refused although the checksum is right', () => {
  expect(() => decodeParts(withHeader('"length":3', '"length":9'))).toThrow('"ids.length"');
  expect(() => decodeParts(withHeader('"offset":8', '"offset":0'))).toThrow('overlaps');
  expect(() => decodeParts(withHeader('Int8Array', 'Int7Array'))).toThrow('no known type');
  expect(() => decodeParts(withHeader('{"name"', '["name"'))).toThrow('header cannot be read');
});
