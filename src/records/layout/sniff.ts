/** Works out a file's layout from its first part. */
import { DataError } from '../../base/errors.js';
import { wholeLength } from '../blocks.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import type { Block } from '../bytes/cutter.js';
import { countOf, isBlank } from '../bytes/search.js';
import { Quotes } from '../csv/quotes.js';
import { parseBlock } from '../rows.js';
import { type Column, chooseColumns, LABEL_ROLE, nameKey, TEXT_ROLE } from './columns.js';
import { findHeader, type Header, looksLikeTable, tableColumns, tableDialect } from './header.js';
import { jsonColumns, readJsonSample } from './json-sample.js';
import { type Dialect, type Format, formatOfName, isJson, type Layout } from './layout.js';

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
  bytes: Uint8Array;
  text: string;
  newline: number;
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
/** A comment or a code fence above the JSON is then reported as a bad record; it must not make the file plain text. */
const JSON_START = /^(?:\s*(?:#|\/\/|```)[^\r\n]*[\r\n])*\s*(?:\[\s*[{"\]]|\{\s*["}])/;
/** Columns named `start` and `end` may hold anything, such as dates; this share of rows must have word positions. */
const LEAST_PHRASE_SHARE = 0.9;
const FROM_THE_TOP = { body: { position: 0, line: 1 }, titleLines: 0 };

/** @throws DataError if the head does not settle the layout; a longer head may. */
export function sniff(head: Head, options: ReadOptions): Sniffed {
  const { dialect, body, titleLines } = shapeOf(head, options);
  const layout: Layout = { ...dialect, name: options.name, textColumn: 'text', text: [] };
  const rest = head.bytes.subarray(body.position);
  const length = head.isWhole ? rest.length : wholeLength(ByteBuffer.of(rest), dialect);
  const sample = { bytes: rest.subarray(0, length), line: body.line };
  const json = isJson(layout.format) ? readJsonSample(sample, layout, head.isWhole) : undefined;
  if (json) layout.columns = json.keys;
  if (layout.columns.length === 0 && !json?.records.length) return { layout, body, titleLines };

  const columns = json ? jsonColumns(json.records, options.column !== undefined) : tableColumns(layout.columns);
  assignRoles(layout, columns, options);
  const phrase = phraseColumns(columns, options);
  const isPhrases = options.phrases ?? (phrase && holdsPhrases(sample, layout, phrase));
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
  const { bytes, text, newline, isWhole } = head;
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
  if (format === 'text') return { ...FROM_THE_TOP, dialect: plain };

  const lines = ByteBuffer.of(isWhole ? bytes : bytes.subarray(0, bytes.lastIndexOf(newline) + 1));
  if (isBlank(lines, 0, lines.length) && !isWhole)
    throw new DataError(`${options.name}:1: no line ends within the limit of 8 MiB`);
  const header = findHeader(lines.content, dialectsToTry(text, newline, format, options), options.column);
  const isTable =
    format || options.column !== undefined || options.header === false || (header && looksLikeTable(header));
  if (!isTable) return { ...FROM_THE_TOP, dialect: plain };
  if (header) return tableShape(lines, isWhole, header, options);
  if (/^[\s,;]*$/.test(lines.text()))
    return { ...FROM_THE_TOP, dialect: tableDialect(format === 'tsv' ? '\t' : ',', newline) };
  throw new DataError(`${options.name}:1: the header has a quote that is not closed`);
}

function dialectsToTry(
  text: string,
  newline: Dialect['newline'],
  format: Format | undefined,
  options: ReadOptions,
): Dialect[] {
  const declared = options.format === 'tsv' ? '\t' : /^"?sep=([\t !#-~])"?[\r\n]/i.exec(text)?.[1];
  const delimiters = declared ? [declared] : new Set([format === 'tsv' ? '\t' : ',', ...DELIMITERS]);
  return [...delimiters].map((delimiter) => tableDialect(delimiter, newline));
}

function tableShape(lines: ByteBuffer, isWhole: boolean, header: Header, options: ReadOptions): Shape {
  const isHeaderless = options.header === false;
  const columns = isHeaderless ? header.cells.map((_, index) => `column${index + 1}`) : header.cells;
  const dialect = { ...header.dialect, columns };
  const place = isHeaderless ? FROM_THE_TOP : { body: header.next, titleLines: header.line - 1 };
  if (dialect.format !== 'tsv') return { ...place, dialect };
  const quoting = new Quotes(lines, lines.length, dialect).judgeQuoting(place.body.position, isWhole);
  return { ...place, dialect: { ...dialect, quoting } };
}

function jsonShape(text: string, plain: Dialect): Shape {
  const opening = /^\s*\[/.exec(text)?.[0];
  const isIndented = /^\s*\{\s*[\r\n]/.test(text);
  const dialect: Dialect = {
    ...plain,
    format: opening || isIndented ? 'json' : 'jsonl',
    inArray: opening !== undefined,
  };
  const before = ByteBuffer.of(opening ?? '');
  const line = 1 + countOf(before, plain.newline, 0, before.length);
  return { dialect, body: { position: before.length, line }, titleLines: 0 };
}

function phraseColumns(columns: Column[], { name, phrases }: ReadOptions): Layout['phrase'] {
  const [start, end] = ['start', 'end'].map((key) => columns.find((column) => nameKey(column.name) === key)?.path);
  if (phrases && !(start && end)) throw new DataError(`${name}: --phrases needs the columns "start" and "end"`);
  return start && end && { start, end };
}

function holdsPhrases(sample: Block, layout: Layout, phrase: Layout['phrase']): boolean {
  const { rows } = parseBlock(sample, { ...layout, phrase });
  const messages = parseBlock(sample, { ...layout, text: [] }).rows;
  return rows.some((row) => row.phrase) && rows.length >= LEAST_PHRASE_SHARE * messages.length;
}
