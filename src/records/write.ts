import { nameKey } from './columns.js';
import { membersOf } from './json-spans.js';
import { isJson, type Layout, RecordFault, type Row } from './layout.js';
import { quoted } from './lines.js';
import { cellWriter, type Field, freeFields, type Output } from './output.js';

/** Writes a row with the added fields' values, or with empty results if there are none. */
export type RowWriter = (row: Row, values?: readonly string[]) => string;

/** In a JSON array every row is written after a comma; whoever writes the first row drops that one character. */
export function rowWriter(layout: Layout, output: Output): RowWriter {
  if (output.format === 'text') return writeLine;
  return isJson(output.format) ? jsonWriter(layout, output) : tableWriter(layout, output);
}

/** A text on one line. */
export function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ');
}

function writeLine(row: Row, values?: readonly string[]): string {
  return values ? `${values.join('\t')}\t${oneLine(row.text)}\n` : '\n';
}

function tableWriter(layout: Layout, output: Output): RowWriter {
  const { delimiter, fields } = output;
  const writeCell = cellWriter(output);
  const hasSameColumns = !isJson(layout.format) && JSON.stringify(layout.columns) === JSON.stringify(output.columns);
  const cellsOf = hasSameColumns ? (row: Row): string[] => row.values as string[] : rearranger(layout, output);
  // A TSV's rows are copied, since some readers of TSV know quotes and some do not.
  const copies = hasSameColumns && layout.format === 'tsv' && output.format === 'tsv';
  const noResults = `${delimiter.repeat(fields.length)}\n`;
  return (row, values) => {
    let written = copies ? row.source : undefined;
    if (written === undefined) {
      const cells = cellsOf(row);
      written = writeCell(cells[0]);
      for (let index = 1; index < cells.length; index++) written += delimiter + writeCell(cells[index]);
    }
    if (!values) return written + noResults;
    for (let index = 0; index < values.length; index++) {
      written += delimiter + (fields[index].kind === 'json' ? writeCell(values[index]) : values[index]);
    }
    return `${written}\n`;
  };
}

/** Puts a row's values under the output's columns, by name. */
function rearranger(layout: Layout, output: Output): (row: Row) => string[] {
  const keys = uniqueKeys(layout.columns);
  const places = new Map(uniqueKeys(output.columns).map((key, index) => [key, index]));
  const respelt = new Map([...places].map(([key, index]) => [nameKey(key), index]));
  return (row) => {
    const named = isJson(layout.format)
      ? membersOf(row.source as string).map(([key, value]) => [key, cellOfJson(value)])
      : (row.values as string[]).map((cell, index) => [keys[index], cell]);
    const cells = output.columns.map(() => '');
    for (const [key, cell] of named) {
      if (cell === '') continue;
      const place = places.get(key) ?? respelt.get(nameKey(key));
      if (place === undefined || cells[place] !== '') {
        throw new RecordFault(
          `the output, shaped by the first rows, has no column for ${quoted(key)}; use --output-format jsonl`,
        );
      }
      cells[place] = cell;
    }
    return cells;
  };
}

function cellOfJson(value: string): string {
  if (value === 'null') return '';
  return value.startsWith('"') ? JSON.parse(value) : value;
}

/** A header's names as keys: a table may repeat a name or leave one out, and an object may not. */
function uniqueKeys(columns: string[]): string[] {
  const keys = new Set<string>();
  for (const [index, column] of columns.entries()) {
    const name = column.trim() || `column${index + 1}`;
    let key = name;
    for (let copy = 2; keys.has(key); copy++) key = `${name}_${copy}`;
    keys.add(key);
  }
  return [...keys];
}

function jsonWriter(layout: Layout, output: Output): RowWriter {
  const [before, after] = output.format === 'json' ? [',\n', '}'] : ['', '}\n'];
  const isCopied = isJson(layout.format);
  const keys = uniqueKeys(layout.columns).map((key) => `${JSON.stringify(key)}:`);
  const usualFields = freeFields(output.fields, layout.columns);
  const writeUsual = membersWriter(usualFields);
  return (row, values) => {
    if (!isCopied) {
      const members = (row.values as string[]).map((cell, index) => keys[index] + JSON.stringify(cell));
      return `${before}{${members.join(',')}${writeUsual(values)}${after}`;
    }
    const clashes = usualFields.some(({ name }) => name in row.values);
    const added = (clashes ? membersWriter(freeFields(usualFields, Object.keys(row.values))) : writeUsual)(values);
    const opened = (row.source as string).slice(0, -1);
    return before + opened + (opened.trimEnd() === '{' ? added.slice(1) : added) + after;
  };
}

/** Writes the fields as JSON members, each after a comma. */
function membersWriter(fields: Field[]): (values?: readonly string[]) => string {
  const keys = fields.map(({ name }) => `,"${name}":`);
  const noResults = keys.map((key) => `${key}null`).join('');
  return (values) => {
    if (!values) return noResults;
    let written = '';
    for (let index = 0; index < values.length; index++) {
      written += keys[index] + (fields[index].kind === 'word' ? `"${values[index]}"` : values[index]);
    }
    return written;
  };
}
