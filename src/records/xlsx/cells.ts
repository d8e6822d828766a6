/**
 * A sheet travels as a table of its own dialect, so that it takes the same path as a CSV. Its strings are quoted, and its numbers,
 * dates and truth values are not. A line is a row, so a message names the row as Excel does.
 */
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { Cells, QUOTED } from '../cells.js';
import { Splitter } from '../csv/split.js';
import { RecordFault } from '../faults.js';
import type { Dialect } from '../layout/layout.js';

export const SHEET: Dialect = { format: 'xlsx', delimiter: '\x1f', newline: 0x1e, quoting: 'strict', columns: [] };
export const SHEET_NEWLINE = String.fromCharCode(SHEET.newline);
/** Excel refuses a workbook with a longer one. */
export const LONGEST_CELL = 32_767;

export type Value = string | number | boolean | Date | null;

const MOST_DIGITS = 15;
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const DATE = /^(19[1-9]|[2-9]\d\d)\d-\d\d-\d\d(T[\d:.]+)?$/;

/** A date has no time zone, and a time of day alone is a date before 1900. */
export function spell(value: Value): string {
  if (typeof value === 'string') return `"${value.replaceAll('"', '""')}"`;
  if (!(value instanceof Date)) return String(value ?? '');
  const time = value.toJSON()?.replace(/(\.000)?Z$/, '') ?? '';
  return time < '1900'
    ? time.slice(time.indexOf('T') + 1)
    : time.replace('T00:00:00', (midnight) => (time.endsWith(midnight) ? '' : midnight));
}

/** What a cell with no quotes stands for. It stays a string wherever Excel would lose something: 007, or an id of 19 digits. */
function readValue(cell: string, hasDecimalCommas: boolean): Value {
  const number = hasDecimalCommas ? cell.replace('.', '_').replace(',', '.') : cell;
  const isExact = number.replace(/\D/g, '').length <= MOST_DIGITS;
  if ((DECIMAL.test(number) && isExact) || (/^-?\d+[.e]/.test(number) && String(Number(number)) === number))
    return Number(number);
  if (cell === 'true' || cell === 'false') return cell === 'true';
  const date = DATE.test(cell) ? new Date(cell.includes('T') ? `${cell}Z` : cell) : null;
  return date && spell(date) === cell ? date : cell || null;
}

/** The values of whole rows. */
export function readRows(bytes: Uint8Array, hasDecimalCommas: boolean): Value[][] {
  const cells = new Cells(ByteBuffer.of(bytes));
  const splitter = new Splitter(cells, bytes.length, SHEET);
  const rows: Value[][] = [];
  for (; splitter.hasMore; cells.count = 0) {
    splitter.read();
    rows.push(
      cells
        .textsFrom(0)
        .map((cell, index) => (cells.kind(index) === QUOTED ? cell || null : readValue(cell, hasDecimalCommas))),
    );
  }
  return rows;
}

export function checkSheetRow(bytes: Uint8Array): void {
  if (readRows(bytes, false)[0].some((value) => typeof value === 'string' && value.length > LONGEST_CELL)) {
    throw new RecordFault('a cell is longer than the 32,767 characters that a workbook holds; write CSV instead');
  }
}
