import { NEWLINE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { LITERAL } from '../cells.js';
import { type Format, isJson, type Layout } from '../layout/layout.js';
import { SHEET } from '../xlsx/cells.js';
import type { WorkbookWriter } from '../xlsx/write.js';
import { CellWriter } from './cells.js';
import type { Field } from './writer.js';

export interface OutputOptions {
  /** By default the input's own, but CSV for a workbook. */
  format?: Format;
  /** Whether it goes to a file, which may be opened in a spreadsheet. */
  isFile?: boolean;
  /** Leaves cells as they are, even those that a spreadsheet would run. */
  rawCells?: boolean;
  /** By default, as the input has it. */
  decimalComma?: boolean;
}

/** The form of all that one run writes. It is plain data, so it can be sent to another thread. */
export interface Output {
  format: Format;
  delimiter: string;
  newline: number;
  /** The first input's columns. */
  columns: string[];
  /** The columns that are added, and the names that they get. */
  fields: Field[];
  names: string[];
  guardsFormulas: boolean;
  rawCells: boolean;
  hasDecimalCommas: boolean;
  /** Whether a table starts with a byte order mark, without which Excel does not take it for UTF-8. */
  isMarked: boolean;
}

const BYTE_ORDER_MARK = '\ufeff';
const TAKEN_PREFIX = 'predicted_';

export function planOutput(layout: Layout, fields: Field[], options: OutputOptions): Output {
  const { isFile = false, rawCells = false, decimalComma } = options;
  const own = layout.format === 'xlsx' ? 'csv' : layout.format === 'json' && !layout.list ? 'jsonl' : layout.format;
  const format = options.format ?? own;
  const isText = format === 'csv' || format === 'tsv';
  const keepsDelimiter = options.format === undefined && layout.format === 'csv';
  const comma = keepsDelimiter ? layout.delimiter : ',';
  const csvDelimiter = decimalComma && comma === ',' ? ';' : comma;
  const { delimiter, newline } =
    format === 'xlsx' ? SHEET : { delimiter: format === 'csv' ? csvDelimiter : '\t', newline: NEWLINE };
  return {
    format,
    delimiter,
    newline,
    columns: layout.columns,
    fields,
    names: freeNames(fields, layout.columns),
    guardsFormulas: !rawCells && (isText || (format === 'text' && isFile)),
    rawCells,
    hasDecimalCommas: isText
      ? (decimalComma ?? (keepsDelimiter && layout.hasDecimalCommas))
      : format === 'xlsx' && layout.hasDecimalCommas,
    isMarked: isText && isFile && layout.isFromExcel,
  };
}

/** The fields under names that none of `columns` has, in any letter case. */
export function freeNames(fields: string[], columns: string[]): string[] {
  const taken = new Set(columns.map((name) => name.trim().toLowerCase()));
  return fields.map((name) => {
    let free = name;
    while (taken.has(free)) free = TAKEN_PREFIX + free;
    return free;
  });
}

type Write = (bytes: Uint8Array) => Promise<void> | void;

/** Puts the blocks of written rows between a header and a footer. */
export class OutputFile {
  private isEmpty = true;

  private constructor(
    readonly output: Output,
    private readonly write: Write,
    private readonly workbook?: WorkbookWriter,
  ) {}

  static async open(output: Output, write: Write): Promise<OutputFile> {
    const workbook =
      output.format === 'xlsx'
        ? new (await import('../xlsx/write.js')).WorkbookWriter(write, output.hasDecimalCommas)
        : undefined;
    const file = new OutputFile(output, workbook ? (bytes) => workbook.add(bytes) : write, workbook);
    await file.write(headerOf(output).content);
    return file;
  }

  async add(rows: Uint8Array): Promise<void> {
    if (rows.length === 0) return;
    await this.write(this.isEmpty && this.output.format === 'json' ? rows.subarray(1) : rows);
    this.isEmpty = false;
  }

  async close(): Promise<void> {
    if (this.output.format === 'json') await this.write(ByteBuffer.of('\n]\n').content);
    await this.workbook?.close();
  }
}

function headerOf(output: Output): ByteBuffer {
  const { format, columns, names } = output;
  const out = ByteBuffer.of(format === 'json' ? '[' : '');
  if (isJson(format) || format === 'text' || columns.length === 0) return out;
  if (output.isMarked) out.write(BYTE_ORDER_MARK);
  const cells = new CellWriter(out, output);
  for (const [index, name] of [...columns, ...names].map(ByteBuffer.of).entries()) {
    if (index > 0) out.write(output.delimiter);
    cells.write(name, 0, name.length, LITERAL, format === 'xlsx');
  }
  out.push(output.newline);
  return out;
}
