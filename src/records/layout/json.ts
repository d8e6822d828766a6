/** Finds where a JSON file keeps its records, and their fields. */
import { DataError } from '../../base/errors.js';
import { CLOSE_BRACKET, OPEN_BRACE, OPEN_BRACKET, QUOTE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { describeFault } from '../faults.js';
import { nextValue, valueEnd } from '../json/spans.js';
import { Unwrapper } from '../json/unwrap.js';
import { RowReader } from '../rows.js';
import { listed, nameKey, textCandidates } from './columns.js';
import { ChoiceError, type Column, type Dialect, type Head, type ReadOptions, type Shape } from './layout.js';

/** X's archive is a script that assigns the list. */
const ASSIGNMENT = /^\s*window\.YTD\.[\w.]+\s*=/;
/** A comment or a code fence above the JSON is then reported as a bad record; it must not make the file plain text. */
const JSON_START = /^(?:\s*(?:#|\/\/|```)[^\r\n]*[\r\n])*\s*(?:\[\s*[{"\]]|\{\s*["}])/;
/** The lists that an API's answer is about, whatever their records are like. */
const ANSWERS = /^(data\.)?(data|results?|items|records|rows)$/;
const DEEPEST_FIELD = 12;
const DEEPEST_OUTLINE = 6;

export function startsAsJson(text: string): boolean {
  return JSON_START.test(text.replace(ASSIGNMENT, ''));
}

export function jsonShape(head: Head, options: ReadOptions): Shape {
  const { name } = options;
  const skipped = ASSIGNMENT.exec(head.text)?.[0] ?? '';
  const position = ByteBuffer.of(skipped).length;
  const source = ByteBuffer.of(head.bytes.subarray(position));
  const list = findList(source, options);
  const format = list || /^\s*\{\s*[\r\n]/.test(head.text) ? 'json' : 'jsonl';
  const dialect: Dialect = { format, newline: head.newline, delimiter: ',', quoting: 'none', columns: [], list };
  const body = { position, line: skipped.split(String.fromCharCode(head.newline)).length };
  const lineLength = head.isWhole ? source.length : source.content.lastIndexOf(head.newline) + 1;
  const length = format === 'json' ? new Unwrapper(list).wholeLength(source) : lineLength;
  const reader = new RowReader({ ...dialect, text: [] });
  const { rows, faults } = reader.read({ bytes: source.content.subarray(0, length), line: body.line });
  if (rows.length === 0 && faults.length > 0) throw new DataError(describeFault(name, faults[0]));
  if (rows.length === 0 && !head.isWhole) throw new DataError(`${name}:1: no record ends within the limit of 8 MiB`);
  // `JSON.parse` does not keep the order of keys.
  dialect.columns = [...new Set(rows.flatMap((row) => reader.members.keys.slice(row.firstCell, row.endCell)))];
  const records = rows.map(({ start, end }) => JSON.parse(reader.source.text(start, end)));
  const notes = list?.length ? [`read the list "${list.join('.')}", and nothing around it`] : [];
  return { dialect, body, columns: rows.length > 0 ? fieldsOf(records, options.column) : undefined, notes };
}

/** The keys that lead to the list of records: none for a bare list. Undefined if the records are in no list. */
function findList(source: ByteBuffer, { name, records, column, onChoices }: ReadOptions): string[] | undefined {
  const start = nextValue(source, 0, source.length);
  const isBare = source.bytes[start] === OPEN_BRACKET;
  const top = outline(source, start, 0);
  const first = isBare ? (top as unknown[])[0] : top;
  const lists = listsOf(first, '');
  if (lists.size > 0)
    onChoices?.(
      'records',
      ['.', ...lists.keys()].map((value) => ({ name: value, value })),
    );
  const unwrapped = isBare ? [] : undefined;
  if (records !== undefined) return records === '.' ? unwrapped : records.split('.');

  const end = valueEnd(source, start, source.length);
  const isAlone = !isBare && (end < 0 || nextValue(source, end, source.length) === source.length);
  const textsOf = (record: unknown): Column[] => textCandidates(fieldsOf([record], column), column);
  const own = textsOf(first);
  const withText = [...lists.keys()].filter((key) => isObject(lists.get(key)) && textsOf(lists.get(key)).length > 0);
  // An answer's `message` is its status.
  const answers = [...lists.keys()].filter(
    (key) => ANSWERS.test(key) && (withText.includes(key) || (isAlone && (column === undefined || own.length === 0))),
  );
  if (answers.length === 1 && own.every((field) => field.name === 'message')) return answers[0].split('.');
  if (withText.length === 1 && own.length === 0) return withText[0].split('.');
  if (withText.length === 0 || (own.length > 0 && !isAlone)) return unwrapped;
  const problem = `${name}: the records may be ${own.length > 0 ? 'the object itself or ' : ''}in ${listed(withText, ' or ')}`;
  throw new ChoiceError(problem, 'records', 'name the list with --records, or give --records . for the object');
}

/** The first item of each list of objects or strings that is a member of the object, or of its `data`. */
function listsOf(value: unknown, prefix: string): Map<string, unknown> {
  const members = isObject(value) ? Object.entries(value) : [];
  return new Map(
    members.flatMap(([key, inner]): [string, unknown][] => {
      if (!Array.isArray(inner)) return key === 'data' ? [...listsOf(inner, `${prefix}data.`)] : [];
      return inner.length === 0 || isObject(inner[0]) || typeof inner[0] === 'string' ? [[prefix + key, inner[0]]] : [];
    }),
  );
}

/** The keys of a value that may be cut short, with only the first item of each list. A string is empty, and other values null. */
function outline(source: ByteBuffer, start: number, depth: number): unknown {
  const { bytes, length } = source;
  const after = (at: number): number => {
    const end = valueEnd(source, at, length);
    return end < 0 ? length : nextValue(source, end, length);
  };
  if (start >= length || depth > DEEPEST_OUTLINE) return null;
  let at = nextValue(source, start + 1, length);
  if (bytes[start] === OPEN_BRACKET) return bytes[at] === CLOSE_BRACKET ? [] : [outline(source, at, depth + 1)];
  if (bytes[start] !== OPEN_BRACE) return bytes[start] === QUOTE ? '' : null;
  const members: [string, unknown][] = [];
  for (; at < length && bytes[at] === QUOTE && after(at) < length; at = after(after(at))) {
    members.push([source.text(at + 1, valueEnd(source, at, length) - 1), outline(source, after(at), depth + 1)]);
  }
  return Object.fromEntries(members);
}

/** Every field of the records that holds a plain value, by its dotted path. No item of a list is picked unasked. */
function fieldsOf(records: unknown[], given?: string): Column[] {
  const fields = new Map<string, Column>();
  const visit = (value: unknown, path: string[]): void => {
    if (isObject(value) || (Array.isArray(value) && given !== undefined)) {
      if (path.length < DEEPEST_FIELD) for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
      return;
    }
    const name = path.join('.');
    const isNull = value === null && fields.get(nameKey(name))?.isNull !== false;
    fields.set(nameKey(name), { name, path, ...fields.get(nameKey(name)), isNull });
  };
  for (const record of records) visit(typeof record === 'string' ? { text: record } : record, []);
  return [...fields.values()];
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
