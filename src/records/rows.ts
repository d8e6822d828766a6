import { OVERSIZE } from './blocks.js';
import { CLOSE_BRACKET, QUOTE } from './bytes/ascii.js';
import { contentEnd, countOf, find, isBlank, skipBlanks } from './bytes/search.js';
import { CellReader } from './csv/cells.js';
import type { Key } from './json/keys.js';
import { MemberReader } from './json/members.js';
import { nextValue, valueEnd } from './json/spans.js';
import {
  type Block,
  type Fault,
  isJson,
  type Layout,
  noteFault,
  type Path,
  type Phrase,
  RecordFault,
} from './layout/layout.js';
import { phraseOf } from './phrases.js';
import { quoted } from './quoted.js';
import { LITERAL, NESTED, PLAIN, Values } from './values.js';

/** Where a record's parts are in its reader's values and their source. */
export class Row {
  line = 0;
  /** The record as written. */
  start = 0;
  end = 0;
  /** Its cells or members. */
  firstValue = 0;
  endValue = 0;
  /** Whether cells were added, dropped or joined, so that it cannot be copied as written. */
  isMended = false;
  /** The message, with no escapes; empty if the record has none. */
  textStart = 0;
  textEnd = 0;
  phrase?: Phrase = undefined;
}

/** Finds the records of one block after another. It reuses all that it holds, so a row costs no allocation. */
export class RowReader {
  /** The first `count` of them are those of the last block. */
  readonly rows: Row[] = [];
  count = 0;
  /** The records of the last block that could not be read, in order. */
  faults: Fault[] = [];
  readonly values = new Values();
  private readonly source = this.values.source;
  private readonly members: MemberReader;
  private readonly isJson: boolean;

  constructor(readonly layout: Layout) {
    this.members = new MemberReader(this.values);
    this.isJson = isJson(layout.format);
  }

  /** The key of each JSON value. */
  get keys(): Key[] {
    return this.members.keys;
  }

  read(block: Block): void {
    this.count = 0;
    this.faults = [];
    this.values.count = 0;
    this.source.length = 0;
    this.source.append(block.bytes);
    this.source.push(0);
    const { format } = this.layout;
    if (block.isOversize) this.faults.push({ line: block.line, message: OVERSIZE });
    else if (format === 'text') this.readLines(block);
    else if (format === 'jsonl') this.readJsonLines(block);
    else if (format === 'json') this.readJsonValues(block);
    else this.readTable(block);
  }

  textOf({ textStart, textEnd }: Row): string {
    return this.source.text(textStart, textEnd);
  }

  /** Empty if the row has nothing there. */
  textAt(row: Row, path: Path): string {
    const index = this.valueAt(row, path);
    return index < 0 ? '' : this.values.text(index);
  }

  private readLines({ bytes: { length }, line: firstLine }: Block): void {
    for (let start = 0, line = firstLine; start < length; line++) {
      const row = this.begin(line, start);
      const lineEnd = find(this.source, this.layout.newline, start, length);
      row.end = contentEnd(this.source, start, lineEnd);
      this.values.add(start, row.end, LITERAL);
      this.keep(row);
      start = lineEnd + 1;
    }
  }

  private readTable({ bytes, line }: Block): void {
    const cells = new CellReader(this.values, bytes.length, this.layout, line);
    while (cells.hasMore) {
      const row = this.begin(cells.line, cells.position);
      try {
        cells.read();
        row.end = contentEnd(this.source, row.start, cells.position - 1);
        if (this.isBlankRow(row)) continue;
        if (this.values.count - row.firstValue !== this.layout.columns.length) this.mend(row);
        this.keep(row);
      } catch (error) {
        noteFault(error, row.line, this.faults);
      }
    }
  }

  private isBlankRow({ firstValue, start, end }: Row): boolean {
    // A lone "" is how a table of one column writes a row with no text.
    return this.areBlankFrom(firstValue) && !(end - start === 2 && this.source.bytes[start] === QUOTE);
  }

  private areBlankFrom(first: number): boolean {
    const { values, source } = this;
    for (let index = first; index < values.count; index++) {
      if (!isBlank(source, values.start(index), values.end(index))) return false;
    }
    return true;
  }

  /** Mends a row's number of cells where that loses nothing and moves nothing. */
  private mend(row: Row): void {
    const { values } = this;
    const { columns, quoting, delimiter } = this.layout;
    const width = values.count - row.firstValue;
    const endValue = row.firstValue + columns.length;
    row.isMended = true;
    if (this.areBlankFrom(endValue) && columns.slice(width).every((name) => name.trim() === '')) {
      while (values.count < endValue) values.add(0, 0, PLAIN);
      values.count = endValue;
      return;
    }
    const written = this.source.text(row.start, row.end);
    if (columns.length === 1 && values.textsFrom(row.firstValue).join(delimiter) === written) {
      values.count = row.firstValue;
      values.add(row.start, row.end, LITERAL);
      return;
    }
    const hint = width > columns.length && quoting === 'strict' ? `; a cell with "${delimiter}" needs quotes` : '';
    throw new RecordFault(
      `the header has ${columns.length} columns, but the row ${quoted(written)} has ${width}${hint}`,
    );
  }

  private readJsonLines({ bytes: { length }, line: firstLine }: Block): void {
    for (let start = 0, line = firstLine; start < length; line++) {
      const lineEnd = find(this.source, this.layout.newline, start, length);
      const recordStart = skipBlanks(this.source, start, lineEnd);
      if (recordStart < lineEnd) this.readJson(line, recordStart, lineEnd);
      start = lineEnd + 1;
    }
  }

  private readJsonValues({ bytes: { length }, line: firstLine, isLast }: Block): void {
    const { source, layout } = this;
    let line = firstLine;
    let start = 0;
    for (let end = 0; end >= 0; ) {
      const next = nextValue(source, end, length);
      line += countOf(source, layout.newline, start, next);
      start = next;
      end = valueEnd(source, start, length);
      if (end >= 0) this.readJson(line, start, end);
    }
    if (source.text(start, length).trim() === (isLast && layout.inArray ? ']' : '')) return;
    const isClosed = source.bytes[start] === CLOSE_BRACKET;
    this.faults.push({ line, message: isClosed ? 'there is more text after the JSON array' : 'the JSON is cut short' });
  }

  private readJson(line: number, start: number, end: number): void {
    const row = this.begin(line, start);
    try {
      row.end = this.members.readRecord(start, end);
      this.keep(row);
    } catch (error) {
      this.values.count = row.firstValue;
      noteFault(error, line, this.faults);
    }
  }

  private begin(line: number, start: number): Row {
    if (this.count === this.rows.length) this.rows.push(new Row());
    const row = this.rows[this.count];
    row.line = line;
    row.start = start;
    row.firstValue = this.values.count;
    row.isMended = false;
    return row;
  }

  private keep(row: Row): void {
    const { phrase } = this.layout;
    row.endValue = this.values.count;
    this.findText(row);
    if (phrase) row.phrase = this.phraseIn(row, phrase.start, phrase.end);
    this.count++;
  }

  private findText(row: Row): void {
    const { values } = this;
    row.textStart = 0;
    row.textEnd = 0;
    for (const path of this.layout.text) {
      const index = this.valueAt(row, path);
      if (index < 0 || values.isEmpty(index)) continue;
      if (values.kind(index) === NESTED)
        throw new RecordFault(`"${path.join('.')}" holds an object or a list, not text`);
      values.unescape(index);
      row.textStart = values.start(index);
      row.textEnd = values.end(index);
      return;
    }
  }

  private phraseIn(row: Row, start: Path, end: Path): Phrase | undefined {
    if (isBlank(this.source, row.textStart, row.textEnd)) return undefined;
    return phraseOf(this.textOf(row), this.textAt(row, start), this.textAt(row, end));
  }

  /** The index of the value, or -1. */
  private valueAt(row: Row, path: Path): number {
    if (!this.isJson) return row.firstValue + (path[0] as number);
    let index = this.members.memberNamed(path[0] as string, row.firstValue, row.endValue);
    for (let step = 1; step < path.length && index >= 0; step++)
      index = this.members.inner(index, path[step] as string);
    return index;
  }
}
