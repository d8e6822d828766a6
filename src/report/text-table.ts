import type { Table } from './score-tables.js';
import { printable } from './terminal.js';

/** Lays a table out for a terminal: the first column to the left, the others to the right. */
export function textTable(table: Table): string {
  const rows = table.map((row) => row.map(printable));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const aligned = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => `${row.map(aligned).join('  ').trimEnd()}\n`).join('');
}
