import { ByteBuffer } from '../bytes/byte-buffer.js';
import { LITERAL } from '../cells.js';
import { type Format, isJson, type Layout } from '../layout/layout.js';
import { CellWriter } from './cells.js';
import type { Field } from './writer.js';

export interface OutputOptions {
  format?: Format;
  /** Leaves CSV cells as they are, even those that a spreadsheet would run. */
  rawCells?: boolean;
  /** Starts a table with a byte order mark, without which Excel does not take it for UTF-8. */
  isMarked?: boolean;
}

/** The form of all that one run writes. It is plain data, so it can be sent to another thread. */
export interface Output {
  format: Format;
  delimiter: string;
  /** The first input's columns. */
  columns: string[];
  /** The columns that are added, and the names that they get. */
  fields: Field[];
  names: string[];
  guardsFormulas: boolean;
  isMarked: boolean;
}

const BYTE_ORDER_MARK = '\ufeff';
const TAKEN_PREFIX = 'predicted_';

export function planOutput(layout: Layout, fields: Field[], options: OutputOptions): Output {
  const format = options.format ?? (layout.format === 'json' && !layout.inArray ? 'jsonl' : layout.format);
  const commaOrOwn = options.format === undefined ? layout.delimiter : ',';
  return {
    format,
    delimiter: format === 'csv' ? commaOrOwn : '\t',
    columns: layout.columns,
    fields,
    names: freeNames(fields, layout.columns),
    guardsFormulas: format === 'csv' && !options.rawCells,
    isMarked: options.isMarked ?? false,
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

/** Puts the blocks of written rows between a header and a footer. */
export class OutputFile {
  private isEmpty = true;

  private constructor(
    readonly output: Output,
    private readonly write: (bytes: Uint8Array) => Promise<void> | void,
  ) {}

  static async open(output: Output, write: OutputFile['write']): Promise<OutputFile> {
    await write(headerOf(output).content);
    return new OutputFile(output, write);
  }

  async add(rows: Uint8Array): Promise<void> {
    if (rows.length === 0) return;
    await this.write(this.isEmpty && this.output.format === 'json' ? rows.subarray(1) : rows);
    this.isEmpty = false;
  }

  async close(): Promise<void> {
    if (this.output.format === 'json') await this.write(ByteBuffer.of('\n]\n').content);
  }
}

function headerOf({ format, columns, names, delimiter, guardsFormulas, isMarked }: Output): ByteBuffer {
  const out = ByteBuffer.of(format === 'json' ? '[' : '');
  if (isJson(format) || format === 'text' || columns.length === 0) return out;
  if (isMarked) out.write(BYTE_ORDER_MARK);
  const cells = new CellWriter(out, delimiter, guardsFormulas);
  for (const [index, name] of [...columns, ...names].map(ByteBuffer.of).entries()) {
    if (index > 0) out.write(delimiter);
    cells.write(name, 0, name.length, LITERAL);
  }
  out.write('\n');
  return out;
}
