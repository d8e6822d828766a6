/** A workbook in and out, from the start of the process to its end. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XlsxStreamWriter } from 'hucre/xlsx';
import { peakOfClassify } from '../commands.js';
import type { Context, Table } from '../suite.js';

const ROWS = 200_000;
const FIRST_TIME = Date.UTC(2024, 4, 1);

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  const book = new XlsxStreamWriter({ name: 'Export' });
  book.addRow(['id', 'created_at', 'text']);
  for (let row = 0; row < ROWS; row++)
    book.addRow([row, new Date(FIRST_TIME + 1000 * row), `${texts[row % texts.length]} ${row}`]);
  const input = join(scratch, 'in.xlsx');
  writeFileSync(input, await book.finish());

  const classify = peakOfClassify(scratch);
  const started = performance.now();
  const megabytes = classify(input, join(scratch, 'out.xlsx'));
  const seconds = (performance.now() - started) / 1000;
  const targets = [
    { name: 'a workbook in and out, s', value: seconds, most: 15 },
    { name: 'a workbook in and out, MB', value: megabytes, most: 500 },
  ];
  const notes = ['Rows of id, time and text. The texts all differ, and are in one shared table, as Excel keeps them.'];
  return [{ title: 'A workbook in and out', rows: [{ rows: ROWS, s: seconds, 'peak MB': megabytes }], notes, targets }];
}
