import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { load } from '../../../src/index.js';
import { createScorer } from '../../../src/recipes/accurate/index.js';
import { scan } from '../../../src/text/tokens.js';

// models/student/export.py writes what PyTorch gives for each case's rows.
const CASES = JSON.parse(readFileSync('test/recipes/accurate/reference.json', 'utf8'));
const { pieces, encoder } = await createScorer((await load('accurate')).file.section('scorer'));

function rowsOf(text) {
  const tokens = scan(text);
  return [...pieces.rows.subarray(0, pieces.read(tokens, 0, tokens.count))];
}

function run(text) {
  const [message, target] = [new Float64Array(3), new Float64Array(3)];
  const { length } = rowsOf(text);
  encoder.encode(length);
  encoder.judge('message', 0, length, message);
  return { message: [...message], thing: [encoder.judge('target', 2, 3, target)], target: [...target] };
}

test.each(CASES)('the kernel agrees with PyTorch on $text', ({ text, rows, message, target, thing }) => {
  const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
  expect(rowsOf(text)).toEqual(rows);
  expect(run(text)).toEqual({ message: near(message, 2), target: near(target, 2), thing: near(thing, 1) });
});

test('a result owes nothing to the text before', () => {
  const alone = CASES.map(({ text }) => run(text));
  run('zqxjkvw '.repeat(96));
  expect(CASES.toReversed().map(({ text }) => run(text))).toEqual(alone.toReversed());
});

test.each([
  ['CAFÉ', 'cafe'],
  ['goooooood', 'good'],
  ['👍🏾', '👍'],
  ['❤️', '❤'],
  ['@ann https://a.org', '@bob www.b.com/c'],
  ['Muslim', 'Christian'],
])('%s is read as %s', (text, plain) => {
  expect(rowsOf(text)).toEqual(rowsOf(plain));
});

test('a hashtag comes apart at its capitals, and emoji differ', () => {
  expect(rowsOf('#WorstDayEver').slice(2)).toEqual(rowsOf('worst day ever').slice(1));
  expect(rowsOf('😡')).not.toEqual(rowsOf('😍'));
});

test('every token keeps a piece when room runs short', () => {
  expect(rowsOf(`${'zqxjkvw '.repeat(95)}awful`).slice(-2)).toEqual(rowsOf('awful').slice(1));
});
