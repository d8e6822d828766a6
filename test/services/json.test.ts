import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../src/services/json.js';

test('long integers keep every digit, and nothing else is touched', () => {
  const json =
    '{"id":1234567890123456789,"ids":[-9223372036854775807,7],"text":"a \\":1234567890123456789","p":0.1234567890123456}';
  expect(stringifyJson(parseJson(json))).toBe(json);
});

test('any value survives beside a long integer', async () => {
  const property = fc.property(fc.jsonValue(), fc.bigInt(), (value, id) => {
    const json = `[${JSON.stringify(value)},${id}]`;
    expect(stringifyJson(parseJson(json))).toBe(json);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});

test('the longest text may be all escapes, beside a long integer', () => {
  const json = `{"id":1234567890123456789,"text":${JSON.stringify('\n'.repeat(2 ** 20))}}`;
  expect(stringifyJson(parseJson(json)) === json).toBe(true);
});
