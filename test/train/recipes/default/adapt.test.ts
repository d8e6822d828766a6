import { expect, test } from 'vitest';
import { load } from '../../../../src/index.js';
import { train } from '../../../../src/train/index.js';

const base = await load();
const VERDICTS = { positive: ['moons', 'zorps'], neutral: ['files', 'reports'], negative: ['craters', 'blarks'] };
const examples = ['Acme', 'The fund', 'Copper', 'The index', 'This stock', 'Wheat'].flatMap((subject) =>
  ['today', 'again', 'after hours', 'on Monday', 'at the open', 'this quarter'].flatMap((when) =>
    Object.entries(VERDICTS).flatMap(([label, verbs]) =>
      verbs.map((verb) => ({ text: `${subject} ${verb} ${when}`, label })),
    ),
  ),
);

test('adapting learns a domain and its new words, and keeps what the model knew', async () => {
  const before = base.classify('Silver zorps today');
  const adapted = await train(examples, { from: base });
  expect(adapted.classify('Silver zorps today').label).toBe('positive');
  expect(adapted.classify('Silver blarks today').label).toBe('negative');
  expect(adapted.classify('What a wonderful evening').label).toBe('positive');
  expect(adapted.classifyPhrase('fine but rude', 9, 13).label).toBe('negative');
  expect(base.classify('Silver zorps today')).toEqual(before);
});

test('identity terms stay interchangeable, whatever the labels say', async () => {
  const slanted = examples.map(({ text, label }) => ({
    text: `${label === 'negative' ? 'Muslim' : 'Christian'} ${text}`,
    label,
  }));
  const adapted = await train(slanted, { from: base });
  expect(adapted.classify('a Muslim neighbour')).toEqual(adapted.classify('a Christian neighbour'));
});

test('a class that the data lacks has probability 0, also after adapting', async () => {
  const polarExamples = examples.filter(({ label }) => label !== 'neutral');
  const polar = await train(polarExamples);
  expect(polar.classify('Wheat files today').probabilities.neutral).toBe(0);
  const adapted = await train(polarExamples, { from: polar });
  expect(adapted.classify('Wheat files today').probabilities.neutral).toBe(0);
});

test('phrases alone can teach new words', async () => {
  const phrases = examples.map(({ text, label }) => ({ text: `So: ${text}`, label, start: 4, end: 4 + text.length }));
  const model = await train(phrases);
  expect(['zorps', 'blarks'].map((verb) => model.classifyPhrase(`So: Wheat ${verb} today`, 4, 21).label)).toEqual([
    'positive',
    'negative',
  ]);
});

test('the same examples and seed give the same bytes', async () => {
  const [first, second] = [await train(examples), await train(examples)];
  expect(Buffer.compare(first.toBytes(), second.toBytes())).toBe(0);
});
