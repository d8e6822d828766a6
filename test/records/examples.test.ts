import { expect, test } from 'vitest';
import { ExampleReader } from '../../src/records/examples.js';
import { parseLabelCodes } from '../../src/records/label-names.js';
import { openRecords } from '../../src/records/open.js';
import { chunksOf } from './read.js';

async function readLabels(spellings: string[], codes?: string) {
  const faults: string[] = [];
  const reader = new ExampleReader((fault) => faults.push(fault), codes ? parseLabelCodes(codes) : undefined);
  const file = `text,Sentiment\n${spellings.map((spelling) => `a,${spelling}\n`).join('')}`;
  await reader.read(await openRecords(chunksOf(file), { name: 'a.csv', labelled: true }));
  return { labels: reader.finish().map(({ label }) => label), faults };
}

test.each<[string[], string?]>([
  [[' Positive ', 'NEUTRAL', 'negative']],
  [['pos', 'neu', 'neg']],
  [['positive.', 'ｎｅｕｔｒａｌ', '\u00a0negative']],
  [['positive', 'objective', 'negative']],
  [['+1', '0', '-1']],
  [['1.0', '0.0', '-1.0']],
  [['4', '2', '0'], '0=negative, 2=neu, 4=positive'],
  [['2', '1', '0'], 'negative,neutral,positive'],
  [['Happy', 'neutral', 'sad'], 'happy=positive,sad=negative'],
])('%j with --labels %s', async (spellings, codes) => {
  expect(await readLabels(spellings, codes)).toEqual({ labels: ['positive', 'neutral', 'negative'], faults: [] });
});

test.each([
  [['0', '1', '2'], '0=negative,1=neutral,2=positive'],
  [['0', '2', '4'], '0=negative,2=neutral,4=positive'],
  [['0', '1'], '0=negative,1=positive'],
  [['3', '4', '5'], '3=neutral,4=positive,5=positive'],
  [['1', '2'], '1=negative,2=positive'],
  [['-1', '0', '1', '2'], '-1=negative'],
])('the codes %j are refused, with the way out', async (spellings, suggestion) => {
  await expect(readLabels(spellings)).rejects.toThrow(`--labels ${suggestion}`);
});

test('an unknown or missing label is named with its line', async () => {
  const { labels, faults } = await readLabels(['positive', '', 'mixed']);
  expect(labels).toEqual(['positive']);
  expect(faults).toEqual(['a.csv:3: the row has no label', expect.stringContaining('a.csv:4: unknown label "mixed"')]);
});

test.each(['0=bad', '0=negative,0=positive', '=negative'])('--labels %s is refused', (codes) => {
  expect(() => parseLabelCodes(codes)).toThrow('--labels');
});

test.each([
  ['text,gold,sentiment,score,p_positive', 'gold'],
  ['text,sentiment,predicted_sentiment,score,p_positive', 'sentiment'],
  ['text,sentiment,score', 'sentiment'],
  ['text,verdict,sentiment,score,p_positive', undefined],
  ['text,sentiment,p_positive,predicted_sentiment,predicted_p_positive', undefined],
])('our own results are never taken for the labels: %s', async (header, expected) => {
  const opening = openRecords(chunksOf(`${header}\n`), { name: 'a.csv', labelled: true });
  if (expected) expect((await opening).layout.label?.name).toBe(expected);
  else await expect(opening).rejects.toThrow(/our own result.*--label-column/);
});
