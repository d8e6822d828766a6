/** `json` is one array, or objects that span lines; `text` is one message a line. */
export const FORMATS = ['csv', 'tsv', 'jsonl', 'json', 'text'] as const;
export type Format = (typeof FORMATS)[number];

/** The longest record, in bytes. */
export const MAX_RECORD_BYTES = 8 * 2 ** 20;
export const OVERSIZE = 'the record is longer than the limit of 8 MiB';

/** The way from a row to one value: a cell's index, or a JSON object's keys. */
export type Path = readonly (string | number)[];

/** How a file's text divides into records and cells. */
export interface Dialect {
  format: Format;
  /** The byte that ends a line. A `\r` before a `\n` belongs to the line end, so the two kinds may be mixed. */
  newline: number;
  /** One ASCII character. */
  delimiter: string;
  /**
   * A cell that opens with a quote but is not properly quoted is a fault (`strict`) or plain text (`lenient`). So, to a
   * `wary` reader, is a pair of quotes that would join whole rows.
   */
  quoting: 'strict' | 'lenient' | 'wary' | 'none';
  /** The header's cells, or the keys of the first JSON records. */
  columns: string[];
  /** Whether the JSON records stand in an array, which must then be closed. */
  inArray: boolean;
}

/** All that is needed to read any block of a file. It is plain data, so it can be sent to another thread. */
export interface Layout extends Dialect {
  name: string;
  textColumn: string;
  /** Where the text is; the first path that has a value counts. */
  text: Path[];
  label?: Path;
  /** Where a phrase's first and last word positions are. */
  phrase?: { start: Path; end: Path };
}

export function isJson(format: Format): boolean {
  return format === 'jsonl' || format === 'json';
}

const EXTENSIONS = new Map<string, Format>([
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['tab', 'tsv'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['json', 'json'],
]);

/** The format that a file's name stands for. `.txt` stands for none: Excel gives it to tables too. */
export function formatOfName(name: string): Format | undefined {
  return EXTENSIONS.get(/\.(\w+?)(?:\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? '');
}
