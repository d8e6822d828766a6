import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BlockAnnotator } from '../../src/annotate/annotate.js';
import { openRecords, planOutput } from '../../src/records/index.js';
import type { OutputOptions } from '../../src/records/write/output.js';
import { chunksOf, read } from '../records/read.js';
import { addLengths } from './convert.js';

async function convert(name: string, contents: string, options: OutputOptions = {}) {
  const { text, faults } = await addLengths(await openRecords(chunksOf(contents), { name }), options);
  return text.replaceAll('.0000', '') + faults.map(({ line, message }) => `${line}: ${message}`).join();
}

describe('rows come out whole', () => {
  test.each<[string, string, OutputOptions, string]>([
    ['a.csv', 'id,text\n007,"a\n""b"""\n2,\n', {}, 'id,text,score\n007,"a\n""b""",5\n2,,\n'],
    ['a.csv', 'id;text\r\n1,5;"a;b"\r\n', {}, 'id;text;score\n1,5;"a;b";3,0000\n'],
    ['a.csv', 'id;text\n1,5;a\n', { decimalComma: false }, 'id;text;score\n1,5;a;1\n'],
    ['a.csv', 'id;text\n1;a\n', {}, 'id;text;score\n1;a;1\n'],
    ['a.csv', '\ufeffid;text\n1;a\n', { isFile: true }, '\ufeffid;text;score\n1;a;1,0000\n'],
    ['a.csv', 'id,text\n1,a\n', { decimalComma: true }, 'id;text;score\n1;a;1,0000\n'],
    ['a.json', '[]', {}, '[\n]\n'],
    ['a.csv', 'id;text\n1,5;a\n', { format: 'csv' }, 'id,text,score\n"1,5",a,1\n'],
    ['a.csv', 'text\n""\na\n', {}, 'text,score\n,\na,1\n'],
    ['a.csv', 'text\na, b\nnice, review\n', {}, 'text,score\n"a, b",4\n"nice, review",2\n'],
    ['a.tsv', 'id\ttext\n1\t"a" b\n', {}, 'id\ttext\tscore\n1\t"a" b\t5\n'],
    ['a.csv', 'a,a,,text\n1,2,3,b\n', { format: 'jsonl' }, '{"a":"1","a_2":"2","column3":"3","text":"b","score":1}\n'],
    ['a.jsonl', '{"":0,"a":1," a":2,"text":"b"}', { format: 'csv' }, ',a, a,text,score\n0,1,2,b,1\n'],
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

test('a header may repeat a name any number of times', async () => {
  const count = 30_000;
  const written = await convert('a.csv', `text,a_3${',a'.repeat(count)}\nb,${','.repeat(count)}\n`, {
    format: 'jsonl',
  });
  const keys = Object.keys(JSON.parse(written));
  expect([...keys.slice(0, 5), ...keys.slice(-2)]).toEqual([
    'text',
    'a_3',
    'a',
    'a_2',
    'a_4',
    `a_${count + 1}`,
    'score',
  ]);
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

  test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\u00a0=1', '-1.', '\tx'])('%j stays text', async (cell) => {
    expect(await cellOf(cell)).toBe(`'${cell}`);
    expect(await cellOf(cell, { rawCells: true })).toBe(cell);
  });

  test.each(['-5', '+1.5', '-1e-7', '-.5', '-3%', '-', 'a=b'])('%j is untouched', async (cell) => {
    expect(await cellOf(cell)).toBe(cell);
  });

  test('TSV is guarded too, within real quotes and before stray ones', async () => {
    expect(await convert('a.tsv', 'text\tnote\n@a\t"=b\tc"\n')).toBe('text\tnote\tscore\n\'@a\t"\'=b\tc"\t2\n');
    expect(await convert('a.tsv', 'text\tnote\n"a" b\t"=1"\n')).toBe('text\tnote\tscore\n"a" b\t\'"=1"\t5\n');
  });

  test('plain lines are guarded in a file', async () => {
    expect(await convert('a.txt', '=a\t=b\nc\n', { isFile: true })).toBe("5\t'=a =b\n1\tc\n");
  });

  test('any text is read back from our own output as it was, and gets no second guard', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1=@-\'" ,\t\n') }).filter((one) => one.trim() !== '');
    const property = fc.property(
      fc.array(text, { minLength: 1 }),
      fc.constantFrom('csv', 'tsv'),
      async (texts, format) => {
        const json = JSON.stringify(texts.map((one) => ({ id: '"', text: one })));
        const once = await convert('a.json', json, { format });
        expect((await read(`a.${format}`, once)).texts).toEqual(texts);
        expect((await read(`a.${format}`, await convert(`a.${format}`, once))).texts).toEqual(texts);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('the header is guarded too', async () => {
    expect(await convert('a.csv', 'text,=A1\n')).toBe("text,'=A1,score\n");
  });
});

test('any cell comes through CSV, TSV and JSON unchanged', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé😍",\t \n\r\\\u0001=') });
  const property = fc.property(cell, cell, async (note, rest) => {
    const row = { note, text: `a${rest}` };
    const expected = { ...row, score: row.text.length % 10 };
    for (const [name, file] of [
      ['a.csv', stringify([row], { header: true, quoted: true })],
      ['a.json', JSON.stringify([row], undefined, 2)],
    ]) {
      expect(JSON.parse(await convert(name, file, { format: 'jsonl' }))).toEqual(expected);
      for (const [format, delimiter] of [
        ['csv', ','],
        ['tsv', '\t'],
      ] as const) {
        const table = await convert(name, file, { format, rawCells: true });
        expect(parse(table, { columns: true, delimiter })).toEqual([{ ...row, score: `${expected.score}` }]);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the limit on a text counts characters and not bytes', async () => {
  const text = 'é'.repeat(2 ** 20);
  const lines = (await convert('a.csv', `text\n${text}\n${text}é\n`)).split('\n');
  expect(lines.map((line) => line.split(',')[1])).toEqual(['score', '6', '', undefined]);
});

test("a later file's cells are placed by name, whatever blanks trail them", async () => {
  const first = await openRecords(chunksOf('id,text\n'), { name: 'a.csv' });
  const { layout } = await openRecords(chunksOf('text,id\n'), { name: 'b.csv' });
  const job = { layout, output: planOutput(first.layout, [], {}) };
  const { bytes } = new BlockAnnotator(job, { fields: [], find: () => [{}] }).annotate({
    bytes: Buffer.from('a,1, \n'),
    line: 2,
  });
  expect(Buffer.from(bytes).toString()).toBe('1,a\n');
});
