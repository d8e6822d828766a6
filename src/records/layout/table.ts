/** Finds a table's delimiter and its header, which may stand below titles. */
import { DataError } from '../../base/errors.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { Cells } from '../cells.js';
import { withoutGuard } from '../csv/guard.js';
import { Quotes } from '../csv/quotes.js';
import { Splitter } from '../csv/split.js';
import { quoted, RecordFault } from '../faults.js';
import { isLabelWord } from '../label-names.js';
import { SHEET } from '../xlsx/cells.js';
import { textCandidates } from './columns.js';
import {
  ChoiceError,
  type Column,
  type Dialect,
  type Format,
  type Head,
  type ReadOptions,
  type Shape,
} from './layout.js';

/** Commas come last, since a table with any other delimiter may be full of them. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 60;
/** A word or two, or nothing. */
const NAME = /^([\p{L}_][\p{L}\d_.]*( [\p{L}\d]+)?)?$/u;

interface SampleRow {
  cells: string[];
  /** The number of its last cell that is not blank. */
  reach: number;
  line: number;
  followsBlank: boolean;
  next: Shape['body'];
}

/** A table under one delimiter. */
interface Reading {
  dialect: Dialect;
  header: SampleRow;
  below: SampleRow[];
}

/** Undefined if no format is declared and the head looks like one message a line. */
export function tableShape(head: Head, format: Format | undefined, options: ReadOptions): Shape | undefined {
  const { name, header: hasHeader = true, headerLine, column } = options;
  const lines = ByteBuffer.of(
    head.isWhole ? head.bytes : head.bytes.subarray(0, head.bytes.lastIndexOf(head.newline) + 1),
  );
  const dialects = dialectsOf(head, format, options);
  const readings = dialects.flatMap((dialect) => readingOf(sampleRows(lines, dialect, headerLine), dialect, options));
  const isDeclared = format !== undefined || column !== undefined || headerLine !== undefined || !hasHeader;
  const reading = chooseReading(readings, format === 'tsv' ? '\t' : ',', options);
  if (!reading && !head.isWhole) throw new DataError(`${name}:1: no row ends within the limit of 8 MiB`);
  if (!isDeclared && !(reading && looksLikeTable(reading))) return undefined;
  if (reading) return shapeOf(reading, lines, head, options);
  if (/[^\s,;\p{Cc}]/u.test(head.text)) {
    const problem = headerLine ? 'there is no row on this line or below' : 'the header has a quote that is not closed';
    throw new DataError(`${name}:${headerLine ?? 1}: ${problem}`);
  }
  return { dialect: dialects[format === 'tsv' ? 0 : dialects.length - 1], body: { position: 0, line: 1 }, notes: [] };
}

function dialectsOf({ text, newline }: Head, format: Format | undefined, options: ReadOptions): Dialect[] {
  if (format === 'xlsx') return [SHEET];
  const declared = options.format === 'tsv' ? '\t' : /^"?sep=([\t !#-~])"?[\r\n]/i.exec(text)?.[1];
  return (declared ? [declared] : DELIMITERS).map((delimiter) =>
    delimiter === '\t'
      ? { format: 'tsv', quoting: 'wary', delimiter, newline, columns: [] }
      : { format: 'csv', quoting: 'strict', delimiter, newline, columns: [] },
  );
}

/** The first rows that are not blank. One with a broken quote is left for the block's reader to report. */
function sampleRows(lines: ByteBuffer, dialect: Dialect, firstLine = 1): SampleRow[] {
  const found = new Cells(lines);
  const splitter = new Splitter(found, lines.length, dialect);
  const rows: SampleRow[] = [];
  for (let followsBlank = false; splitter.hasMore && rows.length < SAMPLE_ROWS; found.count = 0) {
    const { line } = splitter;
    try {
      splitter.read();
    } catch (error) {
      if (error instanceof RecordFault) continue;
      throw error;
    }
    const cells = found.textsFrom(0).map(dialect.format === 'xlsx' ? String : withoutGuard);
    const reach = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    const next = { position: splitter.position, line: splitter.line };
    if (reach > 0 && line >= firstLine) rows.push({ cells, reach, line, followsBlank, next });
    followsBlank = reach === 0;
  }
  return rows;
}

/** The header is the first row, unless that is a title. A row that names the text is no title. */
function readingOf(rows: SampleRow[], dialect: Dialect, options: ReadOptions): Reading[] {
  const at = (index: number): Reading => ({ dialect, header: rows[index], below: rows.slice(index + 1) });
  if (rows.length === 0) return [];
  if (options.header === false || options.headerLine !== undefined) return [at(0)];
  const possible = [...rows.keys()]
    .filter((index) => areTitles(rows.slice(0, index), rows[index]))
    .map(at)
    .filter(isEven);
  const named = possible.find(({ header }) => namesText(header, options.column));
  if (!namesText(rows[0], options.column)) return [named ?? possible.at(-1) ?? at(0)];
  if (!named || named.header === rows[0] || !areNames(named.header)) return [at(0)];
  const [one, other] = [rows[0].line, named.header.line];
  throw new ChoiceError(
    `${options.name}: the header may be line ${one} or line ${other}`,
    'headerLine',
    'say which with --header-line',
  );
}

/** Titles fill only their first cell. Or a blank row follows them, and they are narrower than the header or one line of prose. */
function areTitles(titles: SampleRow[], header: SampleRow): boolean {
  // A row that starts with a number is data, under a header that lacks a name.
  if (/^\s*\d+\s*$/.test(header.cells[0])) return false;
  const widest = Math.max(0, ...titles.map(({ reach }) => reach));
  if (header.reach > widest) return widest === 1 || header.followsBlank;
  return (
    header.followsBlank &&
    titles.length === 1 &&
    !areNames(titles[0]) &&
    areNames(header) &&
    header.reach > 1 &&
    namesText(header)
  );
}

/** The delimiter is the one under which the header names the text, or else the first that splits the rows evenly. */
function chooseReading(readings: Reading[], usual: string, { column, header }: ReadOptions): Reading | undefined {
  const wide = readings
    .filter(({ header }) => header.cells.length > 1)
    .sort((one, other) => one.header.line - other.header.line);
  const plain = readings.find(({ dialect }) => dialect.delimiter === usual) ?? readings[0];
  const named = header === false ? undefined : [...wide, plain].find((one) => one && namesText(one.header, column));
  const found = named ?? wide.find(isEven);
  if (found || !plain || header !== false) return found ?? plain;
  return { ...plain, header: { ...plain.header, cells: [''] } };
}

/** Whether at least half of the rows below the header have its width. A sheet's rows have any width. */
function isEven({ header, below, dialect }: Reading): boolean {
  const fitting = below.filter(({ cells }) => cells.length === header.cells.length).length;
  return dialect.format === 'xlsx' || 2 * fitting >= below.length;
}

/** A column's number says nothing of its name, so the usual names count then. */
function namesText({ cells }: SampleRow, column?: string): boolean {
  const has = (name?: string): boolean => textCandidates(columnsOf(cells), name).length > 0;
  return has(column) || (/^#?\d+$/.test(column ?? '') && has());
}

function areNames({ cells }: SampleRow): boolean {
  return cells.every((cell) => NAME.test(cell) && !isLabelWord(cell));
}

function columnsOf(cells: string[]): Column[] {
  return cells.map((name, index) => ({ name: name.trim(), path: [index] }));
}

function looksLikeTable(reading: Reading): boolean {
  const { header, below, dialect } = reading;
  const width = header.cells.length;
  const hasRows = width > 1 && below.length > 0;
  if (namesText(header)) return (header.line === 1 && areNames(header)) || (hasRows && isEven(reading));
  const isRegular = hasRows && below.every(({ cells }) => cells.length === width);
  return isRegular && (areNames(header) || dialect.format === 'tsv' || (width > 2 && below.length > 1));
}

function shapeOf(
  { dialect: found, header, below }: Reading,
  lines: ByteBuffer,
  head: Head,
  options: ReadOptions,
): Shape {
  const isHeaderless = options.header === false;
  const names = Array.from({ length: Math.max(header.cells.length, head.width ?? 0) }, (_, index) =>
    isHeaderless ? `column${index + 1}` : (header.cells[index] ?? ''),
  );
  const dialect = { ...found, columns: names };
  const body = isHeaderless ? { position: 0, line: 1 } : header.next;
  if (dialect.format === 'tsv')
    dialect.quoting = new Quotes(lines, lines.length, dialect).judgeQuoting(body.position, head.isWhole);
  const notes = isHeaderless ? [] : headerNotes(header, options);
  return { dialect, body, columns: columnsOf(names), sample: below.flatMap(({ cells }) => cells), notes };
}

/** A column's number does not show that the user has seen a header, so a first row that could be data is questioned. */
function headerNotes(header: SampleRow, { name, column = '', headerLine }: ReadOptions): string[] {
  const { line, cells } = header;
  const isNumbered = /^\d+$/.test(column) && headerLine === undefined && !cells.includes(column);
  const isDoubtful = isNumbered && !namesText({ ...header, cells: [cells[Number(column) - 1] ?? ''] });
  const shown = quoted(cells.join(', '));
  if (isDoubtful && !areNames(header)) {
    throw new ChoiceError(
      `${name}:${line}: ${shown} may be the header or data`,
      'header',
      `give --header-line ${line} or --no-header`,
    );
  }
  return [
    ...(line > 1 ? [`passed over ${line - 1} line${line > 2 ? 's' : ''} above the header`] : []),
    ...(isDoubtful ? [`took ${shown} for the header (--no-header: it is data)`] : []),
  ];
}
