/** Finds a table's delimiter and its header, which may stand below a title. */
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { Cells } from '../cells.js';
import { Splitter } from '../csv/split.js';
import { faultAt } from '../faults.js';
import { type Column, candidates, TEXT_ROLE } from './columns.js';
import type { Dialect } from './layout.js';

const SAMPLE_ROWS = 60;
const MOST_TITLE_ROWS = 30;
/** A share above this is most of the rows. */
const MOST = 0.5;
const PLAIN_NAME = /^[\p{L}_][\p{L}\d_.]*( [\p{L}\d]+)?$/u;

interface SampleRow {
  cells: string[];
  line: number;
  /** Where the next row starts, and on which line. */
  next: { position: number; line: number };
}

export interface Header extends SampleRow {
  dialect: Dialect;
  /** Whether one of its cells names the text column. */
  hasText: boolean;
  /** The share of the rows below it that have as many cells; 1 if there are none. */
  fit: number;
  rowsBelow: number;
}

export function tableDialect(delimiter: string, newline: Dialect['newline'], columns: string[] = []): Dialect {
  const form =
    delimiter === '\t'
      ? ({ format: 'tsv', quoting: 'wary' } as const)
      : ({ format: 'csv', quoting: 'strict' } as const);
  return { ...form, delimiter, newline, columns, inArray: false };
}

export function tableColumns(cells: string[]): Column[] {
  return cells.map((name, index) => ({ name: name.trim(), path: [index] }));
}

/** The best header under any of the dialects; the earlier dialect wins a tie. Undefined if no row can be read. */
export function findHeader(lines: Uint8Array, dialects: Dialect[], column?: string): Header | undefined {
  const headers = dialects.flatMap((dialect) => possibleHeaders(lines, dialect, column));
  return headers.sort((one, other) => meritOf(other) - meritOf(one))[0];
}

/** Naming the text counts most, then a width that most rows share, the wider the better. One column fits anything. */
function meritOf({ hasText, fit, cells }: Header): number {
  const shape = cells.length === 1 ? 1 : fit > MOST ? 3 - 1 / cells.length : fit;
  return (hasText ? 3 : 0) + shape;
}

/** Whether text of no declared format is a table under this header, rather than one message a line. */
export function looksLikeTable({ hasText, fit, cells, line, rowsBelow, dialect }: Header): boolean {
  if (cells.length === 1) return hasText && line === 1;
  const arePlainNames = cells.every((cell) => PLAIN_NAME.test(cell));
  if (hasText) return arePlainNames || (fit > MOST && (line === 1 || rowsBelow > 1));
  return fit === 1 && rowsBelow > 0 && (arePlainNames || dialect.delimiter === '\t');
}

function possibleHeaders(lines: Uint8Array, dialect: Dialect, column?: string): Header[] {
  const rows = sampleRows(lines, dialect);
  const headers: Header[] = [];
  for (const [index, row] of rows.slice(0, MOST_TITLE_ROWS).entries()) {
    if (filled(row) === 0) continue;
    const below = rows.slice(index + 1).filter((other) => filled(other) > 0);
    const fitting = below.filter(({ cells }) => cells.length === row.cells.length).length;
    const hasText = candidates(tableColumns(row.cells), TEXT_ROLE, column).length > 0;
    const header = {
      ...row,
      dialect,
      hasText,
      fit: below.length ? fitting / below.length : 1,
      rowsBelow: below.length,
    };
    if (areTitles(rows.slice(0, index), header)) headers.push(header);
  }
  return headers;
}

/**
 * Titles are set off by a blank row, or are narrower than a header that has rows of its own. A row that starts with a
 * number is data, even if one of its cells says "comment".
 */
function areTitles(above: SampleRow[], header: Header): boolean {
  if (above.every((row) => filled(row) === 0)) return true;
  if (/^\s*\d+\s*$/.test(header.cells[0])) return false;
  const adjoining = above.slice(above.findLastIndex((row) => filled(row) === 0) + 1);
  return adjoining.every((row) => filled(row) < filled(header) && header.rowsBelow > 0);
}

function filled({ cells }: SampleRow): number {
  return cells.filter((cell) => cell.trim() !== '').length;
}

function sampleRows(lines: Uint8Array, dialect: Dialect): SampleRow[] {
  const cells = new Cells(ByteBuffer.of(lines));
  const reader = new Splitter(cells, lines.length, dialect);
  const rows: SampleRow[] = [];
  for (let tries = 0; reader.hasMore && tries < SAMPLE_ROWS; tries++) {
    const { line } = reader;
    const first = cells.count;
    try {
      reader.read();
      rows.push({ cells: cells.textsFrom(first), line, next: { position: reader.position, line: reader.line } });
    } catch (error) {
      faultAt(line, error); // The block's reader reports it, if this is the right dialect.
    }
  }
  return rows;
}
