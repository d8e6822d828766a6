import { randomBytes } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { readXlsx, writeXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { openRecords } from '../../src/records/index.js';
import { addLengths } from '../annotate/convert.js';
import { chunksOf, read } from './read.js';

const DAY = new Date('2024-05-01');
const MOMENT = new Date('2024-05-01T10:30:00Z');
const bookOf = (rows) => writeXlsx({ sheets: [{ name: 'A', rows }] });

async function toBook(name: string, contents: string | Uint8Array) {
  const { bytes, faults } = await addLengths(await openRecords(chunksOf(contents), { name }), { format: 'xlsx' }, true);
  return { rows: (await readXlsx(bytes)).sheets[0].rows, faults };
}

test('a workbook comes back with its values and their types', async () => {
  const rows = [
    ['text', 'number', 'code', 'day', 'moment', 'flag'],
    ['=1+1', 0.1 + 0.2, '12345', DAY, MOMENT, true],
    ['\'@a "b"\n\x1e', -3, '2024-05-01', null, null, false],
  ];
  const expected = rows.map((row, index) => [...row, ['score', 4, 9][index]]);
  expect(await toBook('a.xlsx', await bookOf(rows))).toEqual({ rows: expected, faults: [] });
});

test.each([
  [
    'a.csv',
    'text,id,zip,price,day\n5,1234567890123456789,007,1.50,2024-05-01\n',
    ['5', '1234567890123456789', '007', 1.5, DAY, 1],
  ],
  ['a.csv', "text;price;count\n'=a;1,5;1.234\n", ['=a', 1.5, '1.234', 2]],
  ['a.jsonl', '{"text":"_x0041_","code":"5","n":5,"tags":[1]}', ['_x0041_', '5', 5, '[1]', 7]],
])('%s %j loses nothing in a workbook', async (name, contents, expected) => {
  expect((await toBook(name, contents)).rows[1]).toEqual(expected);
});

test('a cell that Excel cannot hold is a fault of its row', async () => {
  const { rows, faults } = await toBook('a.csv', `text\n${'a'.repeat(32_768)}\n${'é'.repeat(32_767)}\n`);
  expect([rows.length, faults]).toEqual([2, [{ line: 2, message: expect.stringContaining('32,767') }]]);
});

test('titles, gaps and ragged rows are read, and a line is a row', async () => {
  const book = await bookOf([['Export'], [], ['id', 'text'], [1, 'a\nb', 'note'], [], [2], [3, 'c']]);
  const { rows, faults, layout } = await read('stdin', book);
  expect(rows.map(({ line, text }) => [line, text])).toEqual([
    [4, 'a\nb'],
    [6, ''],
    [7, 'c'],
  ]);
  expect([faults, layout.columns]).toEqual([[], ['id', 'text', '']]);
});

test('the sheet is the first that is not hidden, unless one is named', async () => {
  const sheets = ['Old', 'Q&A', 'More'].map((name, index) => ({ name, hidden: index === 0, rows: [['text'], [name]] }));
  const book = await writeXlsx({ sheets });
  expect(await read('a.xlsx', book)).toMatchObject({ texts: ['Q&A'], notes: ['read the sheet "Q&A", and not "More"'] });
  await expect(read('a.xlsx', book, { column: 'note' })).rejects.toThrow('and not "More": --sheet');
  for (const sheet of ['more', '3'])
    expect(await read('a.xlsx', book, { sheet })).toMatchObject({ texts: ['More'], notes: [] });
  await expect(read('a.xlsx', book, { sheet: 'None' })).rejects.toThrow('the sheets are "Old", "Q&A", "More"');
});

test('other zip files, damaged ones and huge ones are named', async () => {
  const zipOf = (name: string) => Buffer.from(zipSync({ [name]: strToU8('text') }));
  await expect(read('a.zip', zipOf('a.csv'))).rejects.toThrow('a.zip: this is a zip archive');
  await expect(read('a.docx', zipOf('word/document.xml'))).rejects.toThrow('a Word document');
  await expect(read('a.xlsx', (await bookOf([['text']])).subarray(0, 900))).rejects.toThrow('damaged');
  const huge = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(2 ** 19) }));
  // The unpacked size, in the archive's directory.
  huge.writeUInt32LE(2 ** 28 + 1, huge.lastIndexOf('PK\x01\x02') + 24);
  await expect(read('a.xlsx', huge)).rejects.toThrow('save it as CSV');
});
