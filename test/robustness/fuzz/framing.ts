import assert from 'node:assert/strict';
import type { Random } from '../../../src/base/random.js';
import { FrameReader, frame } from '../../../src/services/storm/framing.js';
import { unlessRefused } from '../checks.js';
import { awkwardText } from '../texts.js';
import { flipBytes } from './alter.js';

function read(bytes: Uint8Array, largest: number, step: () => number): unknown[] {
  const reader = new FrameReader(largest);
  const values: unknown[] = [];
  for (let start = 0, end = step(); start < bytes.length; start = end, end += step()) {
    values.push(...reader.push(bytes.subarray(start, end)));
  }
  return values;
}

/** Whole frames come back; damaged ones give values or a `DataError`, the same however the bytes are cut. */
export async function fuzzFraming(random: Random): Promise<boolean> {
  const messages = Array.from({ length: 1 + random.below(4) }, () => ({
    id: random.below(1e9),
    tuple: [awkwardText(random), random.pick(['end', '\nend\n', ':12345678901234567890', '\\'])],
  }));
  const whole = Buffer.from(messages.map(frame).join(''));
  const step = (): number => 1 + random.below(random.pick([3, 200]));
  assert.deepEqual(read(whole, whole.length, step), messages);

  const damaged = flipBytes(whole, random).subarray(0, random.pick([whole.length, random.below(whole.length)]));
  const largest = random.pick([100, 400, whole.length]);
  const values = await unlessRefused(() => read(damaged, largest, step));
  assert.deepEqual(values, await unlessRefused(() => read(damaged, largest, () => whole.length)));
  return values !== undefined;
}
