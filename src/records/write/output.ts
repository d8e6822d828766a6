import { ByteBuffer } from '../bytes/byte-buffer.js';
import { type Format, isJson, type Layout } from '../layout/layout.js';
import { CellWriter } from './cell-writer.js';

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
  /** The names of the columns that are added. */
  fields: string[];
  guardsFormulas: boolean;
  isMarked: boolean;
}

const BYTE_ORDER_MARK = '\ufeff';
const TAKEN_PREFIX = 'predicted_';

export function planOutput(layout: Layout, fields: string[], options: OutputOptions): Output {
  const format = options.format ?? (layout.format === 'json' && !layout.inArray ? 'jsonl' : layout.format);
  const commaOrOwn = options.format === undefined ? layout.delimiter : ',';
  return {
    format,
    delimiter: format === 'csv' ? commaOrOwn : '\t',
    columns: layout.columns,
    fields: freeFields(fields, layout.columns),
    guardsFormulas: format === 'csv' && !options.rawCells,
    isMarked: options.isMarked ?? false,
  };
}

/** The fields under names that none of `columns` has, in any letter case. */
export function freeFields(fields: string[], columns: string[]): string[] {
  const taken = new Set(columns.map((name) => name.trim().toLowerCase()));
  return fields.map((name) => {
    let free = name;
    while (taken.has(free)) free = TAKEN_PREFIX + free;
    return free;
  });
}

export function headerOf(output: Output): string {
  if (output.format === 'json') return '[';
  if (isJson(output.format) || output.format === 'text' || output.columns.length === 0) return '';
  const names = [...output.columns, ...output.fields];
  const out = new ByteBuffer();
  if (output.isMarked) out.write(BYTE_ORDER_MARK);
  const cells = new CellWriter(out, output.delimiter, output.guardsFormulas);
  for (const [index, name] of names.entries()) {
    if (index > 0) out.write(output.delimiter);
    cells.writeAll(ByteBuffer.of(name));
  }
  return `${out.text()}\n`;
}

export function footerOf(output: Output): string {
  return output.format === 'json' ? '\n]\n' : '';
}
