import type { Block, Fault, Layout, Phrase } from './layout/layout.js';
import { RowReader } from './rows.js';

export interface TextRow {
  line: number;
  /** The message, and the label as it is spelt; each is empty if the record has none. */
  text: string;
  label: string;
  phrase?: Phrase;
}

/** A block's rows as strings, for those who keep them, and the records that could not be read. */
export function parseBlock(block: Block, layout: Layout): { rows: TextRow[]; faults: Fault[] } {
  const reader = new RowReader(layout);
  reader.read(block);
  const rows = reader.rows.slice(0, reader.count).map((row) => ({
    line: row.line,
    text: reader.textOf(row),
    label: layout.label ? reader.textAt(row, layout.label) : '',
    phrase: row.phrase,
  }));
  return { rows, faults: reader.faults };
}
