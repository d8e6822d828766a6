import { expect, test } from 'vitest';
import { ByteBuffer } from '../../src/records/bytes/byte-buffer.js';
import { writeNumber } from '../../src/records/write/numbers.js';

function spell(value: number) {
  const out = new ByteBuffer();
  writeNumber(out, value);
  return out.text();
}

test('numbers are rounded to four decimals, and zero has no sign', () => {
  expect([-1e-6, 1, 0.12346, -0.99996].map(spell)).toEqual(['0.0000', '1.0000', '0.1235', '-1.0000']);
});

test('every number is spelt as toFixed spells it', () => {
  const scores = Array.from({ length: 40_001 }, (_, step) => (step - 20_000) / 10_000);
  expect(scores.map(spell).join()).toBe(scores.map((score) => score.toFixed(4)).join());
});
