import { OVERSIZE } from './blocks.js';
import { CellReader } from './cells.js';
import { valueAt } from './columns.js';
import { nextValue, valueEnd } from './json-spans.js';
import { type Block, type Fault, type Layout, noteFault, RecordFault, type Row } from './layout.js';
import { countOf, isBlank, nextOrEnd, quoted, sliceLine } from './lines.js';
import { phraseOf } from './phrases.js';

export interface ParsedBlock {
  rows: Row[];
  /** The records that could not be read, in order. */
  faults: Fault[];
}

export function parseBlock(block: Block, layout: Layout): ParsedBlock {
  const parsed: ParsedBlock = { rows: [], faults: [] };
  if (block.isOversize) parsed.faults.push({ line: block.line, message: OVERSIZE });
  else if (layout.format === 'json') parseValues(block, layout, parsed);
  else if (layout.format === 'jsonl' || layout.format === 'text') parseLines(block, layout, parsed);
  else parseTable(block, layout, parsed);
  return parsed;
}

function parseTable({ text, line: firstLine }: Block, layout: Layout, { rows, faults }: ParsedBlock): void {
  const reader = new CellReader(text, layout, firstLine);
  while (reader.hasMore) {
    const { line, position } = reader;
    try {
      const cells = reader.read();
      const source = sliceLine(text, position, reader.position - 1);
      // A lone "" is how a table of one column writes a row with no text.
      if (cells.every(isBlank) && source !== '""') continue;
      if (cells.length === layout.columns.length) rows.push(rowOf(line, cells, source, layout));
      else rows.push(rowOf(line, fitted(cells, source, layout), undefined, layout));
    } catch (error) {
      noteFault(error, line, faults);
    }
  }
}

/** Mends a row's number of cells where that loses nothing and moves nothing. */
function fitted(cells: string[], source: string, { columns, quoting, delimiter }: Layout): string[] {
  if (cells.slice(columns.length).every(isBlank) && columns.slice(cells.length).every(isBlank)) {
    return columns.map((_, index) => cells[index] ?? '');
  }
  if (columns.length === 1 && cells.join(delimiter) === source) return [source];
  const hint = cells.length > columns.length && quoting === 'strict' ? `; a cell with "${delimiter}" needs quotes` : '';
  throw new RecordFault(
    `the header has ${columns.length} columns, but the row ${quoted(source)} has ${cells.length}${hint}`,
  );
}

function parseLines({ text, line: firstLine }: Block, layout: Layout, parsed: ParsedBlock): void {
  for (let start = 0, line = firstLine; start < text.length; line++) {
    const end = nextOrEnd(text, layout.newline, start);
    const source = sliceLine(text, start, end);
    if (layout.format === 'text') parsed.rows.push({ line, text: source, values: [source] });
    else if (!isBlank(source)) parseJson(line, source.trim(), layout, parsed);
    start = end + 1;
  }
}

function parseValues({ text, line: firstLine, isLast }: Block, layout: Layout, parsed: ParsedBlock): void {
  let line = firstLine;
  let start = 0;
  for (let end = 0; ; ) {
    const next = nextValue(text, end);
    line += countOf(text.slice(start, next), layout.newline);
    start = next;
    end = valueEnd(text, start);
    if (end < 0) break;
    parseJson(line, text.slice(start, end), layout, parsed);
  }
  const rest = text.slice(start).trim();
  if (rest === (isLast && layout.inArray ? ']' : '')) return;
  const message = rest.startsWith(']') ? 'there is more text after the JSON array' : 'the JSON is cut short';
  parsed.faults.push({ line, message });
}

function parseJson(line: number, source: string, layout: Layout, { rows, faults }: ParsedBlock): void {
  try {
    // A bare string is a message with no other field.
    const object = source.startsWith('"') ? `{"text":${source}}` : source;
    const values = objectOf(object);
    // A line break in valid JSON is never inside a string.
    rows.push(rowOf(line, values, layout.format === 'json' ? object.replace(/[\r\n]\s*/g, '') : object, layout));
  } catch (error) {
    noteFault(error, line, faults);
  }
}

function objectOf(source: string): Record<string, unknown> {
  if (!source.startsWith('{')) throw new RecordFault(`the record ${quoted(source)} is not a JSON object`);
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new RecordFault(`the record is not valid JSON (${(error as Error).message})`);
  }
}

function rowOf(line: number, values: Row['values'], source: string | undefined, layout: Layout): Row {
  const row: Row = { line, text: textOf(values, layout), values, source };
  if (layout.phrase && !isBlank(row.text)) row.phrase = phraseOf(row, layout.phrase);
  return row;
}

function textOf(values: Row['values'], layout: Layout): string {
  for (const path of layout.text) {
    const value = valueAt(values, path) ?? '';
    if (typeof value === 'object') throw new RecordFault(`"${path.join('.')}" holds an object or a list, not text`);
    if (value !== '') return String(value);
  }
  return '';
}
