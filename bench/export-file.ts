import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FIRST_ID = 1_234_567_890_123_456_789n;
const TIME = '2024-05-01T10:00:00Z';
const ROWS_A_WRITE = 10_000;

function quoted(cell: string): string {
  return /[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

const FORMS = {
  csv: { header: 'id,created_at,text\n', row: (id: bigint, text: string) => `${id},${TIME},${quoted(text)}\n` },
  jsonl: {
    header: '',
    row: (id: bigint, text: string) => `{"id":${id},"created_at":"${TIME}","text":${JSON.stringify(text)}}\n`,
  },
};

/** Writes a file like an export of tweets, with an id, a time and a text in each row. Returns its path. */
export function writeExport(
  folder: string,
  format: keyof typeof FORMS,
  rows: number,
  textOf: (row: number) => string,
): string {
  const path = join(folder, `${rows}.${format}`);
  const form = FORMS[format];
  writeFileSync(path, form.header);
  for (let first = 0; first < rows; first += ROWS_A_WRITE) {
    const count = Math.min(ROWS_A_WRITE, rows - first);
    const lines = Array.from({ length: count }, (_, at) => form.row(FIRST_ID + BigInt(first + at), textOf(first + at)));
    appendFileSync(path, lines.join(''));
  }
  return path;
}
