/** Opens a file: settles its layout from its first part, and leaves the rest to be read in blocks. */
import { DataError } from '../base/errors.js';
import { Blocks } from './blocks.js';
import { CARRIAGE_RETURN, LAST_ASCII, NEWLINE } from './bytes/ascii.js';
import { type Chunks, Lookahead } from './bytes/chunks.js';
import { checkUtf8, isOtherThanUtf8, toUtf8 } from './bytes/decode.js';
import { chooseGroup, chooseLabel, chooseText, chooseTime, findColumns } from './layout/columns.js';
import { jsonShape, startsAsJson } from './layout/json.js';
import {
  ChoiceError,
  type Column,
  formatOfName,
  type Head,
  isJson,
  type Layout,
  MAX_RECORD_BYTES,
  type ReadOptions,
  type Shape,
} from './layout/layout.js';
import { binaryKind, foreignKind, isZip, SIGNATURE_BYTES } from './layout/signatures.js';
import { tableShape } from './layout/table.js';
import { SHEET } from './xlsx/cells.js';

/** How much of a file decides its layout. */
const HEAD_BYTES = 2 ** 16;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const QUOTED_CELL = /(?<=^|[,;|\t\r\n])"[^"]*"(?=$|[,;|\t\r\n])/g;
const UNMARKED_UTF16 = /^\0?(?:[^\0]\0){2}[^\0]/;
const OWN_RESULTS =
  /^\s*(?:[^\t\n]+\t\d+\t\d+\t)?(?:positive|neutral|negative)(?:\t-?\d\.\d{4}){4}\t(?:(?:true|false)\t)?/;

export interface Records {
  layout: Layout;
  blocks: Blocks;
  /** All that an option can name. */
  columns: Column[];
  /** What the file has that is not read as rows. The user must be told. */
  notes: string[];
}

/** Reads as much as it takes to learn the layout; the rest is read only as `blocks` is consumed. */
export async function openRecords(chunks: Chunks, options: ReadOptions): Promise<Records> {
  const bytes = new Lookahead(chunks);
  const first = await bytes.gather(SIGNATURE_BYTES, 1);
  refuseKind(options.name, binaryKind(first));
  const sheet = isZip(first) ? await (await import('./xlsx/read.js')).readSheet(bytes.from(0), options) : undefined;
  if (!sheet && options.format === 'xlsx') throw new DataError(`${options.name}: this is not an .xlsx workbook`);
  const source = new Lookahead(sheet ? [sheet.bytes] : toUtf8(bytes.from(0), options.name, options.encoding));
  for (let length = HEAD_BYTES; ;) {
    const gathered = await source.gather(length, source.head.length + 1);
    const start = BYTE_ORDER_MARK.every((byte, index) => gathered[index] === byte) ? BYTE_ORDER_MARK.length : 0;
    const head = headOf(source, start, length, options, sheet?.width);
    try {
      const shape = shapeOf(head, options);
      const layout = layoutOf(shape, options, !!sheet || start > 0 || isOtherThanUtf8(options.encoding));
      const blocks = new Blocks(source.from(start + shape.body.position), layout, shape.body.line);
      return { layout, blocks, columns: shape.columns ?? [], notes: [...(sheet?.notes ?? []), ...shape.notes] };
    } catch (error) {
      if (error instanceof ChoiceError && error.option === 'column')
        error.message += (sheet?.notes ?? []).map((note) => `. It ${note}: --sheet names another`).join('');
      // A longer head may settle what this one does not.
      if (head.isWhole || length >= MAX_RECORD_BYTES || !(error instanceof DataError)) throw error;
      if (source.head.length >= length) length *= 2;
    }
  }
}

function refuseKind(name: string, kind?: string): void {
  if (kind) throw new DataError(`${name}: this is ${kind}, not CSV, TSV, JSON, plain lines or an .xlsx workbook`);
}

/** The first `length` bytes, cut where no character is. What is not UTF-8 text is refused before it is judged. */
function headOf(
  { head, hasEnded }: Lookahead,
  start: number,
  length: number,
  { name, format }: ReadOptions,
  width?: number,
): Head {
  const isWhole = hasEnded && head.length <= length;
  const end = isWhole ? head.length : head.content.subarray(0, length).findLastIndex((byte) => byte <= LAST_ASCII) + 1;
  const bytes = head.content.subarray(start, end);
  const text = head.text(start, end);
  if (width !== undefined) return { bytes, text, newline: SHEET.newline, isWhole, width };
  if (UNMARKED_UTF16.test(text)) {
    throw new ChoiceError(
      `${name}: this looks like UTF-16`,
      'encoding',
      `give --encoding utf-16${text[0] === '\0' ? 'be' : 'le'}`,
    );
  }
  if (!format) refuseKind(name, foreignKind(text));
  const newline = newlineOf(text);
  checkUtf8(bytes, name, 1, newline);
  return { bytes, text, newline, isWhole };
}

/** The commoner line end, outside quoted cells. */
function newlineOf(text: string): number {
  if (!text.includes('\r')) return NEWLINE;
  const unquoted = text.replaceAll('""', '').replace(QUOTED_CELL, '_');
  return unquoted.split(/\r(?!\n)/).length > unquoted.split('\n').length ? CARRIAGE_RETURN : NEWLINE;
}

function shapeOf(head: Head, options: ReadOptions): Shape {
  if (head.width !== undefined) return tableShape(head, 'xlsx', options) as Shape;
  const oldResults =
    options.column === undefined && options.header !== false
      ? OWN_RESULTS.exec(head.text)?.[0].trimStart().match(/\t/g)?.length
      : undefined;
  const named = formatOfName(options.name);
  const seen = oldResults ? 'text' : startsAsJson(head.text) ? 'json' : undefined;
  // Programs that save a table as text often call it a workbook.
  const format = options.format ?? (named === 'xlsx' ? (seen ?? 'csv') : (named ?? seen));
  if (format && isJson(format)) return jsonShape(head, options);
  const table = format === 'text' ? undefined : tableShape(head, format, options);
  return (
    table ?? {
      dialect: {
        format: 'text',
        newline: head.newline,
        delimiter: '\t',
        quoting: 'none',
        columns: ['text'],
        oldResults,
      },
      body: { position: 0, line: 1 },
      columns: [{ name: 'text', path: [0] }],
      notes: [],
    }
  );
}

function layoutOf({ dialect, columns, sample = [] }: Shape, options: ReadOptions, isFromExcel: boolean): Layout {
  const { name, column, labelled, phrases, onChoices } = options;
  const hasNumber = (mark: RegExp): boolean => sample.some((cell) => mark.test(cell));
  const hasDecimalCommas =
    dialect.delimiter === ';' &&
    (hasNumber(/^[-+]?[\d.]+,\d+\s?\S?$/) || (isFromExcel && !hasNumber(/^[-+]?\d+\.\d\d?$/)));
  const layout: Layout = { ...dialect, name, text: [], isFromExcel, hasDecimalCommas };
  if (!columns) return layout;
  onChoices?.(
    'column',
    columns.map(({ name, path }) => ({ name, value: isJson(dialect.format) ? name : `#${Number(path[0]) + 1}` })),
  );
  const isOnlyColumn = options.header === false && columns.length === 1 && column === undefined;
  layout.text = isOnlyColumn ? columns : chooseText(name, columns, column);
  if (labelled && dialect.format === 'text') {
    throw new DataError(
      `${name}: these are plain lines, with no labels; use a table or JSON with text and label columns`,
    );
  }
  if (options.groupBy !== undefined) layout.group = chooseGroup(name, columns, options.groupBy);
  if (options.timeColumn !== undefined) layout.time = chooseTime(name, columns, options.timeColumn);
  const [from, to, spelling] = ['from', 'to', 'target'].map((key) => findColumns(columns, key)[0]?.path);
  if (options.targets && from && to && spelling) layout.target = { from, to, spelling };
  const others = columns.filter(({ path }) => path !== layout.target?.spelling);
  if (labelled) layout.label = chooseLabel(name, others, options.labelColumn);
  if (!phrases) return layout;
  const [start, end] = ['start', 'end'].map((key) => findColumns(columns, key)[0]?.path);
  if (!start || !end) throw new DataError(`${name}: --phrases needs the columns "start" and "end"`);
  return { ...layout, phrase: { start, end } };
}
