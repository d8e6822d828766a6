import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseBlock } from '../../src/records/rows.js';
import { read } from './read.js';

const RUNS = { seed: 1, numRuns: 1000 };
const { layout } = await read('a.jsonl', '{"text":""}');
const readLine = (line: string) => parseBlock({ bytes: Buffer.from(line), line: 1 }, layout);
const asUtf8 = (text: string) => Buffer.from(text).toString();

function isValid(json: string) {
  try {
    return JSON.parse(json) !== undefined;
  } catch {
    return false;
  }
}

test('a record is a fault exactly when JSON.parse refuses it', async () => {
  const slip = fc.constantFrom('', ...'{}[]",:\\-+.0eEtu \t\r\0');
  const property = fc.property(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(1), slip, (json, place, dropped, added) => {
    const at = place % (json.length + 1);
    const line = `{"text":"a","x":${json.slice(0, at)}${added}${json.slice(at + dropped)}}`;
    expect(readLine(line).faults.length).toBe(isValid(line) ? 0 : 1);
  });
  await fc.assert(property, RUNS);
});

test('escapes mean what they do to JSON.parse', async () => {
  const unit = fc.oneof(
    fc.constantFrom('a', 'é', '\\"', '\\\\', '\\/', '\\b', '\\f', '\\n', '\\r', '\\t', '\\ud83d', '\\uDE0D'),
    fc.nat(0xffff).map((code) => `\\u${code.toString(16).padStart(4, '0')}`),
  );
  const property = fc.property(fc.string({ unit }), (inside) => {
    expect(readLine(`{"t\\u0065xt":"${inside}"}`).rows[0].text).toBe(asUtf8(JSON.parse(`"${inside}"`)));
  });
  await fc.assert(property, RUNS);
});

test('a fault shows its place, and deep nesting is one', () => {
  const { faults } = readLine(`{"text":"a",}\n{"text":"a\n{"text":"a","x":${'['.repeat(1e6)}}`);
  expect(faults.map(({ message }) => message)).toEqual([
    'the record is not valid JSON at "}"',
    'the record is not valid JSON where its line ends',
    'the record is nested more than 1000 levels deep',
  ]);
});

test('a path leads through objects and lists', async () => {
  const file = '{"a":[{"b":"no"},{"b":"yes"}]}\n{"A":[1,{"B":"too"}]}\n{"a":[{"b":"no"}]}\n{"a":"no"}';
  expect((await read('a.jsonl', file, { column: 'a.1.b' })).texts).toEqual(['yes', 'too', '', '']);
});
