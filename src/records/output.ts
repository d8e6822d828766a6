import { AT, EQUALS, ZERO } from '../text/ascii.js';
import { type Format, isJson, type Layout } from './layout.js';

/** A column that a command adds. A `word` or a `number` needs no escaping; `json` is a JSON value. */
export interface Field {
  name: string;
  kind: 'word' | 'number' | 'json';
}

export interface OutputOptions {
  format?: Format;
  /** Leaves CSV cells as they are, even those that a spreadsheet would run. */
  rawCells?: boolean;
}

/** The form of all that one run writes. It is plain data, so it can be sent to another thread. */
export interface Output {
  format: Format;
  delimiter: string;
  /** The first input's columns. */
  columns: string[];
  fields: Field[];
  guardsFormulas: boolean;
}

const LOWER_Z = 0x7a;
const TAKEN_PREFIX = 'predicted_';
const FORMULA = /^(?:[\t\r]|\s*[=+\-@][\s\S])/;
const NUMBER = /^\s*[+-][\d., \u00a0\u202f]*\d(?:e[+-]?\d+)?\s*%?$/i;

export function planOutput(layout: Layout, fields: Field[], options: OutputOptions): Output {
  const format = options.format ?? (layout.format === 'json' && !layout.inArray ? 'jsonl' : layout.format);
  const commaOrOwn = options.format === undefined ? layout.delimiter : ',';
  return {
    format,
    delimiter: format === 'csv' ? commaOrOwn : '\t',
    columns: layout.columns,
    fields: freeFields(fields, layout.columns),
    guardsFormulas: format === 'csv' && !options.rawCells,
  };
}

/** The fields under names that none of `columns` has, in any letter case. */
export function freeFields(fields: Field[], columns: string[]): Field[] {
  const taken = new Set(columns.map((name) => name.trim().toLowerCase()));
  return fields.map(({ name, kind }) => {
    let free = name;
    while (taken.has(free)) free = TAKEN_PREFIX + free;
    return { name: free, kind };
  });
}

export function headerOf(output: Output): string {
  if (output.format === 'json') return '[';
  if (isJson(output.format) || output.format === 'text' || output.columns.length === 0) return '';
  const names = [...output.columns, ...output.fields.map(({ name }) => name)];
  return `${names.map(cellWriter(output)).join(output.delimiter)}\n`;
}

export function footerOf(output: Output): string {
  return output.format === 'json' ? '\n]\n' : '';
}

/** Makes the function that quotes a cell where it must, and keeps it from being run as a formula. */
export function cellWriter({ delimiter, guardsFormulas }: Output): (cell: string) => string {
  const needsQuotes = new RegExp(`["\\r\\n\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}]`);
  return (cell) => {
    const text = guardsFormulas && isFormula(cell) ? `'${cell}` : cell;
    if (!needsQuotes.test(text)) return text;
    return `"${text.includes('"') ? text.replaceAll('"', '""') : text}"`;
  };
}

function isFormula(cell: string): boolean {
  // Most cells start with a letter or a digit, and need no second look.
  const first = cell.charCodeAt(0);
  if ((first >= ZERO && first < EQUALS) || (first > AT && first <= LOWER_Z)) return false;
  return FORMULA.test(cell) && !NUMBER.test(cell);
}
