/** Whether the command line's memory stays flat as a file grows. */
import { rmSync } from 'node:fs';
import { devNull } from 'node:os';
import { peakOfClassify } from '../commands.js';
import { writeExport } from '../export-file.js';
import type { Context, Table } from '../suite.js';

const SIZES = [500_000, 5_000_000];
const FORMATS = ['csv', 'jsonl'] as const;

/** A word of letters that no other row has. */
function newWord(row: number): string {
  return `q${row.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])}`;
}

export async function run({ texts, scratch }: Context): Promise<Table[]> {
  const classify = peakOfClassify(scratch);
  const peakMegabytes = (format: (typeof FORMATS)[number], rows: number): number => {
    const input = writeExport(scratch, format, rows, (row) => `${texts[row % texts.length]} ${newWord(row)}`);
    const megabytes = classify(input, devNull);
    rmSync(input);
    return megabytes;
  };
  const peaks = FORMATS.map((format) => SIZES.map((rows) => peakMegabytes(format, rows)));
  const rows = FORMATS.map((format, index) => ({
    format,
    ...Object.fromEntries(SIZES.map((size, at) => [`MB at ${size.toLocaleString('en')} rows`, peaks[index][at]])),
  }));
  const targets = [
    { name: 'peak memory on a file, MB', value: Math.max(...peaks.flat()), most: 200 },
    {
      name: 'peak memory at ten times the rows, times',
      value: Math.max(...peaks.map(([small, large]) => large / small)),
      most: 1.1,
    },
  ];
  const notes = [
    'The whole process, with the default model and one thread. Every row has a new word, so any cache fills.',
  ];
  return [{ title: 'Peak memory of classify', rows, notes, targets }];
}
