import { strFromU8, unzipSync } from 'fflate';
import { streamXlsxRows } from 'hucre/xlsx';
import { DataError } from '../../base/errors.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import type { Chunks } from '../bytes/chunks.js';
import { quoted } from '../faults.js';
import { listed, nameKey } from '../layout/columns.js';
import { ChoiceError, type ReadOptions } from '../layout/layout.js';
import { SHEET, SHEET_NEWLINE, spell } from './cells.js';

/** A workbook is read in memory, which takes about five times this. */
const MOST_UNPACKED_BYTES = 256 * 2 ** 20;
const INDEX = 'xl/workbook.xml';
const OTHER_KINDS: Record<string, string> = {
  'word/document.xml': 'a Word document',
  'ppt/presentation.xml': 'a PowerPoint presentation',
  'xl/workbook.bin': 'a binary workbook (.xlsb): save it as .xlsx',
  'content.xml': 'an OpenDocument file: save it as .xlsx',
};
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** One sheet of a workbook as a table, with the number of its columns. */
export async function readSheet(
  chunks: Chunks,
  options: ReadOptions,
): Promise<{ bytes: Uint8Array; width: number; notes: string[] }> {
  const { name } = options;
  const file = new ByteBuffer();
  for await (const chunk of chunks) {
    file.append(chunk);
    checkSize(file.length, name);
  }
  try {
    const { index, notes } = chooseSheet(sheetsOf(file.content, name), options);
    const table = new ByteBuffer();
    let [width, line] = [0, 0];
    for await (const { index: row, values } of streamXlsxRows(file.content, { sheet: index })) {
      const cells = values.slice(0, values.findLastIndex((value) => value !== null) + 1);
      if (cells.length === 0) continue;
      table.write(
        SHEET_NEWLINE.repeat(Math.max(row - line, 0)) + cells.map(spell).join(SHEET.delimiter) + SHEET_NEWLINE,
      );
      checkSize(table.length, name);
      [width, line] = [Math.max(width, cells.length), row + 1];
    }
    return { bytes: table.content, width, notes };
  } catch (cause) {
    if (cause instanceof DataError) throw cause;
    throw new DataError(`${name}: the workbook or zip archive is damaged (${(cause as Error).message})`, { cause });
  }
}

function checkSize(bytes: number, name: string): void {
  if (bytes > MOST_UNPACKED_BYTES)
    throw new DataError(`${name}: a workbook may unpack to 256 MiB at most; save it as CSV`);
}

/** The sheets in their order. The library tells neither these nor the size before it has read all the texts. */
function sheetsOf(file: Uint8Array, name: string): { title: string; isHidden: boolean }[] {
  let size = 0;
  let kind = 'a zip archive: unpack it';
  const { [INDEX]: index } = unzipSync(file, {
    filter(entry) {
      if (/\.(xml|rels)$/.test(entry.name)) size += entry.originalSize;
      if (Object.hasOwn(OTHER_KINDS, entry.name)) kind = OTHER_KINDS[entry.name];
      checkSize(size, name);
      return entry.name === INDEX;
    },
  });
  if (!index) throw new DataError(`${name}: this is ${kind}`);
  return [...strFromU8(index).matchAll(/<(?:\w+:)?sheet\s(?:[^>"]|"[^"]*")*>/g)].map(([tag]) => ({
    title: (/\sname=(["'])(.*?)\1/.exec(tag)?.[2] ?? '').replace(/&(#?)(\w+);/g, (_, hash, code) =>
      hash ? String.fromCodePoint(Number(`0${code}`)) : ENTITIES[code],
    ),
    isHidden: /\sstate=.(hidden|veryHidden)/.test(tag),
  }));
}

/** Unless told, it is the first that is not hidden. */
function chooseSheet(
  sheets: ReturnType<typeof sheetsOf>,
  { name, sheet, onChoices }: ReadOptions,
): { index: number; notes: string[] } {
  const titles = sheets.map(({ title }) => title);
  onChoices?.(
    'sheet',
    titles.map((title) => ({ name: title, value: title })),
  );
  if (sheet === undefined) {
    const [first, ...others] = sheets.filter(({ isHidden }) => !isHidden).map(({ title }) => title);
    const notes = others.length > 0 ? [`read the sheet ${quoted(first)}, and not ${listed(others)}`] : [];
    return { index: Math.max(titles.indexOf(first), 0), notes };
  }
  const places = [titles.indexOf(sheet), titles.map(nameKey).indexOf(nameKey(sheet)), Number(sheet) - 1];
  const index = places.find((place) => place in titles);
  if (index !== undefined) return { index, notes: [] };
  throw new ChoiceError(`${name}: there is no sheet ${quoted(sheet)}`, 'sheet', `the sheets are ${listed(titles)}`);
}
