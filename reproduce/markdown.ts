/** A Markdown table whose columns line up in a terminal too. */
export function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function printSection(title: string, body: string): void {
  console.log(`### ${title}\n\n${body}\n`);
}

export function percent(share: number): string {
  return (100 * share).toFixed(2);
}

export function signed(points: number): string {
  return points.toFixed(2).replace(/^-(?=0\.00)|^(?!-)/, '+');
}
