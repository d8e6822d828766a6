import { describe, expect, test } from 'vitest';
import { resultValues } from '../../src/records/classifier.js';
import { annotateBlock, headerOf, openRecords, planOutput } from '../../src/records/index.js';
import type { Field, OutputOptions } from '../../src/records/output.js';
import { chunksOf } from './read.js';

const FIELDS: Field[] = [{ name: 'score', kind: 'number' }];

/** Adds each text's length as its score. */
async function convert(name: string, contents: string, options: OutputOptions = {}) {
  const { layout, blocks } = await openRecords(chunksOf(contents), { name });
  const output = planOutput(layout, FIELDS, options);
  let text = headerOf(output);
  for await (const block of blocks) {
    const result = annotateBlock(block, { layout, output }, (rows) => ({
      values: (index) => [`${rows[index].text.length}`],
    }));
    text += result.text + result.faults.map(({ line, message }) => `${line}: ${message}`).join();
  }
  return text;
}

describe('rows come out whole', () => {
  test.each<[string, string, OutputOptions, string]>([
    ['a.csv', 'id,text\n007,"a\n""b"""\n2,\n', {}, 'id,text,score\n007,"a\n""b""",5\n2,,\n'],
    ['a.csv', 'id;text\r\n1,5;"a;b"\r\n', {}, 'id;text;score\n1,5;"a;b";3\n'],
    ['a.csv', 'id;text\n1,5;a\n', { format: 'csv' }, 'id,text,score\n"1,5",a,1\n'],
    ['a.csv', 'text\n""\na\n', {}, 'text,score\n,\na,1\n'],
    ['a.csv', 'text\na, b\nnice, review\n', {}, 'text,score\n"a, b",4\n"nice, review",12\n'],
    ['a.tsv', 'id\ttext\n1\t"a" b\n', {}, 'id\ttext\tscore\n1\t"a" b\t5\n'],
    ['a.csv', 'a,a,,text\n1,2,3,b\n', { format: 'jsonl' }, '{"a":"1","a_2":"2","column3":"3","text":"b","score":1}\n'],
    ['a.txt', 'a\n\nbb\n', {}, '1\ta\n\n2\tbb\n'],
    ['a.jsonl', '{"text":"a"}\n{ }\n', {}, '{"text":"a","score":1}\n{ "score":null}\n'],
  ])('%s %j %j', async (name, contents, options, expected) => {
    expect(await convert(name, contents, options)).toBe(expected);
  });

  test('long ids keep every digit', async () => {
    const record = '{"id":1234567890123456789,"user":{"id":9007199254740993},"text":"a"}';
    expect(await convert('a.jsonl', record)).toBe(`${record.slice(0, -1)},"score":1}\n`);
    expect(await convert('a.json', `[${record}]`, { format: 'csv' })).toBe(
      'id,user,text,score\n1234567890123456789,"{""id"":9007199254740993}",a,1\n',
    );
  });

  test('a late key that a table has no column for stops the output', async () => {
    const written = await convert('a.jsonl', `${'{"text":"a"}\n'.repeat(6000)}{"text":"b","late":1}\n{"text":"c"}\n`, {
      format: 'csv',
    });
    expect(written).toMatch(/\na,1\n6001: .*"late"; use --output-format jsonl$/);
  });
});

test('no column is overwritten', async () => {
  expect(await convert('a.csv', 'text,Score,predicted_score\n')).toBe(
    'text,Score,predicted_score,predicted_predicted_score\n',
  );
  const late = await convert('a.jsonl', `${'{"text":"a"}\n'.repeat(6000)}{"text":"b","score":9}\n`);
  expect(late.trimEnd().split('\n').at(-1)).toBe('{"text":"b","score":9,"predicted_score":1}');
});

describe('formulas', () => {
  const cellOf = async (cell: string, options?: OutputOptions) =>
    (await convert('a.csv', `text,note\na,"${cell}"\n`, options)).split('\n')[1].slice(2, -2);

  test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\tx'])('%j stays text', async (cell) => {
    expect(await cellOf(cell)).toBe(`'${cell}`);
    expect(await cellOf(cell, { rawCells: true })).toBe(cell);
  });

  test.each(['-5', '+1.5', '-1e-7', '-.5', '-3%', '-', 'a=b'])('%j is untouched', async (cell) => {
    expect(await cellOf(cell)).toBe(cell);
  });

  test('the header is guarded too', async () => {
    expect(await convert('a.csv', 'text,=A1\n')).toBe("text,'=A1,score\n");
  });
});

test('numbers have four decimals, and zero has no sign', () => {
  const probabilities = { positive: 1, neutral: 0.12346, negative: 0 };
  expect(resultValues({ label: 'neutral', score: -1e-6, probabilities })).toEqual([
    'neutral',
    '0.0000',
    '1.0000',
    '0.1235',
    '0.0000',
  ]);
});

test('every number is spelt as toFixed spells it', () => {
  const scores = Array.from({ length: 20_001 }, (_, step) => (step - 10_000) / 10_000);
  const probabilities = { positive: 0, neutral: 1, negative: 0 };
  const spelt = scores.map((score) => resultValues({ label: 'neutral', score, probabilities })[1]);
  expect(spelt.join()).toBe(scores.map((score) => score.toFixed(4)).join());
});
