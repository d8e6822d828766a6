/** Control characters other than tab and line feed, and the marks that reverse the direction of what follows. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out what a terminal would obey. The spelling is JSON's, so JSON stays valid. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A user's text as one harmless line. */
export function printable(text: string): string {
  return escapeControls(text.replace(/[\t\r\n]+/g, ' '));
}

const STYLES = { green: '32', red: '31', boldGreen: '1;4;32', boldRed: '1;4;31', dim: '2' } as const;
export type Style = keyof typeof STYLES;

export function paint(text: string, style: Style): string {
  return `\u001b[${STYLES[style]}m${text}\u001b[0m`;
}

/** Lays a table out for a terminal: the first column to the left, the others to the right. */
export function textTable(table: string[][]): string {
  const rows = table.map((row) => row.map(printable));
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const aligned = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => `${row.map(aligned).join('  ').trimEnd()}\n`).join('');
}
