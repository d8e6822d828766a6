/** A file's lines with their numbers, without a byte order mark. */
export function numberedLines(text: string): [number: number, line: string][] {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  return lines.map((line, index) => [index + 1, line]);
}
