/** Works out a file's layout from its first part. */
import { DataError } from '../base/errors.js';
import { wholeLength } from './blocks.js';
import { hasStrayQuote } from './cells.js';
import { type Column, chooseColumns, LABEL_ROLE, nameKey, TEXT_ROLE } from './columns.js';
import { findHeader, type Header, looksLikeTable, tableColumns, tableDialect } from './header.js';
import { membersOf } from './json-spans.js';
import { type Dialect, describeFault, type Format, formatOfName, isJson, type Layout, type Row } from './layout.js';
import { countOf, isBlank } from './lines.js';
import { type ParsedBlock, parseBlock } from './parse.js';

export interface ReadOptions {
  /** The file's name, for messages and for its extension. */
  name: string;
  format?: Format;
  encoding?: string;
  /** The text's column: a name, a dotted path, or a number from 1. */
  column?: string;
  /** Whether a label column is needed. */
  labelled?: boolean;
  labelColumn?: string;
  /** False if a table's first row is data. */
  header?: boolean;
  /** Whether `start` and `end` mark a phrase. By default they do if they hold word positions. */
  phrases?: boolean;
}

export interface Head {
  text: string;
  /** Whether it is all of the file. */
  isWhole: boolean;
}

export interface Sniffed {
  layout: Layout;
  /** Where the records start, and on which line. */
  body: { position: number; line: number };
  /** How many lines of titles stand above the header. */
  titleLines: number;
}

type Shape = Omit<Sniffed, 'layout'> & { dialect: Dialect };

const DELIMITERS = [',', '\t', ';', '|'];
const JSON_START = /^\s*(?:\[\s*[{"\]]|\{\s*["}])/;
const DEEPEST_FIELD = 12;
/** Columns named `start` and `end` may hold anything, such as dates; this share of rows must have word positions. */
const LEAST_PHRASE_SHARE = 0.9;
const FROM_THE_TOP = { body: { position: 0, line: 1 }, titleLines: 0 };

/** @throws DataError if the head does not settle the layout; a longer head may. */
export function sniff(head: Head, options: ReadOptions): Sniffed {
  const { dialect, body, titleLines } = shapeOf(head, options);
  const layout: Layout = { ...dialect, name: options.name, textColumn: 'text', text: [] };
  const rest = head.text.slice(body.position);
  const sample = { text: head.isWhole ? rest : rest.slice(0, wholeLength(rest, dialect)), line: body.line };
  const parsed = parseBlock(sample, layout);
  if (isJson(layout.format)) layout.columns = jsonKeys(parsed, head, options.name);
  if (layout.columns.length === 0) return { layout, body, titleLines };

  const columns = isJson(layout.format)
    ? jsonColumns(parsed.rows, options.column !== undefined)
    : tableColumns(layout.columns);
  assignRoles(layout, columns, options);
  const phrase = phraseColumns(columns, options);
  const isPhrases = options.phrases ?? (phrase && holdsPhrases(parseBlock(sample, { ...layout, phrase }), parsed));
  return { layout: isPhrases ? { ...layout, phrase } : layout, body, titleLines };
}

function assignRoles(layout: Layout, columns: Column[], options: ReadOptions): void {
  const { name, labelled, labelColumn } = options;
  const text = chooseColumns(name, columns, TEXT_ROLE, options.column);
  layout.textColumn = text[0].name;
  layout.text = text.map(({ path }) => path);
  if (!labelled) return;
  if (layout.format === 'text') {
    throw new DataError(
      `${name}: these are plain lines, with no labels; use CSV, TSV or JSON with text and label columns`,
    );
  }
  layout.label = chooseColumns(name, columns, LABEL_ROLE, labelColumn)[0].path;
}

function shapeOf(head: Head, options: ReadOptions): Shape {
  const { text, isWhole } = head;
  const windowsEnds = text.split('\r\n').length - 1;
  const newline = countOf(text, '\r') - windowsEnds > countOf(text, '\n') ? '\r' : '\n';
  const plain: Dialect = {
    format: 'text',
    newline,
    delimiter: '\t',
    quoting: 'none',
    columns: ['text'],
    inArray: false,
  };
  const format = options.format ?? formatOfName(options.name) ?? (JSON_START.test(text) ? 'json' : undefined);
  if (format && isJson(format)) return jsonShape(text, plain);

  const lines = isWhole ? text : text.slice(0, text.lastIndexOf(newline) + 1);
  if (format === 'text') return { ...FROM_THE_TOP, dialect: plain };
  if (isBlank(lines) && !isWhole) throw new DataError(`${options.name}:1: no line ends within the limit of 8 MiB`);
  const header = findHeader(lines, dialectsToTry(lines, newline, format, options), options.column);
  const isTable =
    format || options.column !== undefined || options.header === false || (header && looksLikeTable(header));
  if (!isTable) return { ...FROM_THE_TOP, dialect: plain };
  if (header) return tableShape({ text: lines, isWhole }, header, options);
  if (/^[\s,;]*$/.test(lines))
    return { ...FROM_THE_TOP, dialect: tableDialect(format === 'tsv' ? '\t' : ',', newline) };
  throw new DataError(`${options.name}:1: the header has a quote that is not closed`);
}

function dialectsToTry(
  lines: string,
  newline: Dialect['newline'],
  format: Format | undefined,
  options: ReadOptions,
): Dialect[] {
  const declared = options.format === 'tsv' ? '\t' : /^"?sep=(.)"?[\r\n]/i.exec(lines)?.[1];
  const delimiters = declared ? [declared] : new Set([format === 'tsv' ? '\t' : ',', ...DELIMITERS]);
  return [...delimiters].map((delimiter) => tableDialect(delimiter, newline));
}

function tableShape({ text, isWhole }: Head, header: Header, options: ReadOptions): Shape {
  const isHeaderless = options.header === false;
  const columns = isHeaderless ? header.cells.map((_, index) => `column${index + 1}`) : header.cells;
  const dialect = { ...header.dialect, columns };
  const place = isHeaderless ? FROM_THE_TOP : { body: header.next, titleLines: header.line - 1 };
  const isUnquoted = dialect.quoting === 'lenient' && hasStrayQuote(text.slice(place.body.position), dialect, isWhole);
  return { ...place, dialect: isUnquoted ? { ...dialect, quoting: 'none' } : dialect };
}

function jsonShape(text: string, plain: Dialect): Shape {
  const opening = /^\s*\[/.exec(text)?.[0];
  const isIndented = /^\s*\{\s*[\r\n]/.test(text);
  const dialect: Dialect = {
    ...plain,
    format: opening || isIndented ? 'json' : 'jsonl',
    inArray: opening !== undefined,
  };
  return {
    dialect,
    body: { position: opening?.length ?? 0, line: 1 + countOf(opening ?? '', plain.newline) },
    titleLines: 0,
  };
}

function jsonKeys({ rows, faults }: ParsedBlock, head: Head, name: string): string[] {
  if (rows.length === 0 && faults.length > 0) throw new DataError(describeFault(name, faults[0]));
  if (rows.length === 0 && !head.isWhole) throw new DataError(`${name}:1: no record ends within the limit of 8 MiB`);
  return [...new Set(rows.flatMap(({ source }) => membersOf(source as string).map(([key]) => key)))];
}

/** Every field of the records that holds a plain value, by its dotted path. No item of a list is picked unasked. */
function jsonColumns(rows: Row[], entersLists: boolean): Column[] {
  const columns = new Map<string, Column>();
  const visit = (value: unknown, path: string[]): void => {
    if (typeof value !== 'object' || value === null || (Array.isArray(value) && !entersLists)) {
      const name = path.join('.');
      if (!columns.has(nameKey(name))) columns.set(nameKey(name), { name, path });
    } else if (path.length < DEEPEST_FIELD) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
    }
  };
  for (const { values } of rows) visit(values, []);
  return [...columns.values()];
}

function phraseColumns(columns: Column[], { name, phrases }: ReadOptions): Layout['phrase'] {
  const [start, end] = ['start', 'end'].map((key) => columns.find((column) => nameKey(column.name) === key)?.path);
  if (phrases && !(start && end)) throw new DataError(`${name}: --phrases needs the columns "start" and "end"`);
  return start && end && { start, end };
}

function holdsPhrases(asPhrases: ParsedBlock, asMessages: ParsedBlock): boolean {
  return (
    asPhrases.rows.some((row) => row.phrase) && asPhrases.rows.length >= LEAST_PHRASE_SHARE * asMessages.rows.length
  );
}
