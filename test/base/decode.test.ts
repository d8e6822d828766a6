import { expect, test } from 'vitest';
import { decodeStrictly, StrictDecoder } from '../../src/base/decode.js';
import { DataError } from '../../src/base/errors.js';

test('bytes that are not in the encoding are refused, and spoil no later text', () => {
  expect(() => decodeStrictly(Uint8Array.of(0x61, 0xe2, 0x80))).toThrow(DataError);
  expect(decodeStrictly(Buffer.from('\ufeffé'))).toBe('é');
  expect(decodeStrictly(Uint8Array.of(0x93), 'windows-1252')).toBe('“');
});

test('a character may lie across two pieces, but not across the end', () => {
  const decoder = new StrictDecoder('utf-16le', { keepsByteOrderMark: true });
  expect(decoder.decode(Uint8Array.of(0xff, 0xfe, 0x61), false) + decoder.decode(Uint8Array.of(0), false)).toBe(
    '\ufeffa',
  );
  expect(() => decoder.decode(Uint8Array.of(0x62), true)).toThrow('not utf-16le text');
});
