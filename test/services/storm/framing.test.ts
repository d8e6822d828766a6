import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DataError } from '../../../src/index.js';
import { FrameReader, frame } from '../../../src/services/storm/framing.js';

function read(bytes: Uint8Array, steps: number[], largest?: number) {
  const reader = new FrameReader(largest);
  const values = [];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const end = at + steps[turn % steps.length];
    values.push(...reader.push(bytes.subarray(at, end)));
    at = end;
  }
  return values;
}

const steps = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('end', '\nend\n', '\ud800', '\u2028', '😀'));

test('messages survive any cutting of the bytes', async () => {
  const property = fc.property(fc.array(fc.array(text)), steps, (messages, cuts) => {
    expect(read(Buffer.from(messages.map(frame).join('')), cuts)).toEqual(messages);
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

test('noise gives values or a DataError, and the same however it is cut', async () => {
  const piece = fc.oneof(
    fc.constantFrom('\nend\n', '\n', 'end', '{"a":', '[', ']', '}', '1', '"', '12345678901234567890'),
    text,
  );
  const outcome = (bytes: Buffer, cuts: number[]) => {
    try {
      return read(bytes, cuts, 64);
    } catch (error) {
      expect(error).toBeInstanceOf(DataError);
      return 'refused';
    }
  };
  const property = fc.property(fc.array(piece), steps, (pieces, cuts) => {
    const bytes = Buffer.from(pieces.join(''));
    expect(outcome(bytes, cuts)).toEqual(outcome(bytes, [bytes.length]));
  });
  await fc.assert(property, { seed: 6, numRuns: 600 });
});

test('a value may span lines, and lines may end in CR LF', () => {
  expect(read(Buffer.from('{\r\n"a": 1\r\n}\r\nend\r\n\n[2]\nend\n'), [5])).toEqual([{ a: 1 }, [2]]);
});

test('a frame over the limit is refused, in one line or in many', () => {
  for (const json of ['x'.repeat(99), 'x\n'.repeat(50)]) {
    expect(() => read(Buffer.from(`${json}\nend\n`), [7], 64)).toThrow(/over the limit of 64 bytes/);
  }
});
