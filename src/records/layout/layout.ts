import { DataError } from '../../base/errors.js';

/** `json` is any JSON whose records are not one a line; `text` is one message a line. */
export const FORMATS = ['csv', 'tsv', 'xlsx', 'jsonl', 'json', 'text'] as const;
export type Format = (typeof FORMATS)[number];

/** The longest record, in bytes. */
export const MAX_RECORD_BYTES = 8 * 2 ** 20;
export const OVERSIZE = 'the record is longer than the limit of 8 MiB';

/** The way from a row to one value: a cell's index, or a JSON object's keys. */
export type Path = readonly (string | number)[];

/** A column or a JSON field, by the name that a user would give it. */
export interface Column {
  name: string;
  path: Path;
  /** Whether it is `null` in all of the first records that have it. */
  isNull?: boolean;
}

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
  /** If JSON records stand in a list, the keys that lead to it. */
  list?: string[];
  /** In our own text output, how many results stand before the message. */
  oldResults?: number;
}

/** All that is needed to read any block of a file. It is plain data, so it can be sent to another thread. */
export interface Layout extends Dialect {
  name: string;
  /** Where the text is; the first that has a value counts. */
  text: Column[];
  label?: Column;
  /** What a summary is divided by. */
  group?: Column;
  time?: Column;
  /** Where a phrase's first and last word positions are. */
  phrase?: { start: Path; end: Path };
  /** Where a target's offsets and its spelling are. */
  target?: { from: Path; to: Path; spelling: Path };
  /** Whether Excel would write it so: a workbook, a byte order mark or an encoding other than UTF-8. */
  isFromExcel: boolean;
  hasDecimalCommas: boolean;
}

export interface ReadOptions {
  /** The file's name, for messages and for its extension. */
  name: string;
  format?: Format;
  encoding?: string;
  /** A workbook's sheet: a name, or a number from 1. */
  sheet?: string;
  /** The dotted path of a JSON object's list of records, or `.` for the object itself. */
  records?: string;
  /** False if a table's first row is data. */
  header?: boolean;
  headerLine?: number;
  /** The text's column: a name, a dotted path, or a number from 1. */
  column?: string;
  /** Whether a label column is needed. */
  labelled?: boolean;
  labelColumn?: string;
  /** Whether `start` and `end` mark a phrase. */
  phrases?: boolean;
  /** Whether the columns `from`, `to` and `target`, if the file has all three, mark a target. */
  targets?: boolean;
  groupBy?: string;
  timeColumn?: string;
  /** Is told what there is to choose from as soon as that is known, even if the file then cannot be read. */
  onChoices?(option: 'sheet' | 'records' | 'column', choices: Choice[]): void;
}

/** `value` is what the option takes. */
export interface Choice {
  name: string;
  value: string;
}

/** The first part of a file, which settles its layout. */
export interface Head {
  bytes: Uint8Array;
  text: string;
  newline: number;
  /** Whether it is all of the file. */
  isWhole: boolean;
  /** If it is a workbook's sheet, the number of its columns. */
  width?: number;
}

/** What a head shows of a file. */
export interface Shape {
  dialect: Dialect;
  /** Where the records start, and on which line. */
  body: { position: number; line: number };
  /** Undefined if the file is empty. */
  columns?: Column[];
  /** The cells of a table's first rows. */
  sample?: string[];
  /** What is not read as rows. */
  notes: string[];
}

/** The file can be read once the user has settled `option`. `advice` says how on the command line. */
export class ChoiceError extends DataError {
  constructor(
    readonly problem: string,
    readonly option: keyof ReadOptions,
    advice: string,
  ) {
    super(`${problem}; ${advice}`);
  }
}

export function isJson(format: Format): boolean {
  return format === 'jsonl' || format === 'json';
}

const EXTENSIONS = new Map<string, Format>([
  ...FORMATS.filter((format) => format !== 'text').map((format) => [format, format] as const),
  ['tab', 'tsv'],
  ['ndjson', 'jsonl'],
]);

export function extensionOf(name: string): string {
  return /\.(\w+?)(?:\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? '';
}

/** The format that a file's name stands for. `.txt` stands for none: Excel gives it to tables too. */
export function formatOfName(name: string): Format | undefined {
  return EXTENSIONS.get(extensionOf(name));
}
