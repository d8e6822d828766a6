import { CLOSE_BRACE, QUOTE, TAB } from './bytes/ascii.js';
import { ByteBuffer } from './bytes/byte-buffer.js';
import type { Block } from './bytes/cutter.js';
import { contentEnd, countOf, find, isBlank, skipBlanks } from './bytes/search.js';
import { Cells, LITERAL, NESTED, PLAIN } from './cells.js';
import { pastGuard, withoutGuard } from './csv/guard.js';
import { Splitter } from './csv/split.js';
import { type Fault, faultAt, quoted, RecordFault } from './faults.js';
import { MemberReader } from './json/members.js';
import { nextValue, valueEnd } from './json/spans.js';
import { type Dialect, isJson, type Layout, OVERSIZE, type Path } from './layout/layout.js';
import { type Phrase, phraseOf, targetOf } from './phrases.js';

/** One record, as ranges of its reader's bytes. It lasts until the reader's next block. */
export class Row {
  line = 0;
  /** The record as written. */
  start = 0;
  end = 0;
  /** Its cells or members. */
  firstCell = 0;
  endCell = 0;
  /** Whether cells were added, dropped or joined, so that it cannot be copied as written. */
  isMended = false;
  /** The message, with no escapes; empty if the record has none. */
  textStart = 0;
  textEnd = 0;
  /** Its phrase or its target. */
  phrase?: Phrase = undefined;

  constructor(readonly source: ByteBuffer) {}

  get text(): string {
    return this.source.text(this.textStart, this.textEnd);
  }
}

/** Finds the records of one block after another. */
export class RowReader {
  readonly source = new ByteBuffer();
  readonly cells = new Cells(this.source);
  readonly members = new MemberReader(this.cells);
  /** Whether a cell may have the guard against formulas. */
  readonly hasGuards: boolean;
  /** How many rows of the last block were passed over for being blank. */
  blankCount = 0;
  private readonly isJson: boolean;
  /** They are reused: new ones would outlive garbage collections, and make the heap grow with the file. */
  private readonly rows: Row[] = [];
  private count = 0;
  private faults: Fault[] = [];

  constructor(readonly layout: Dialect & Pick<Layout, 'text' | 'phrase' | 'target'>) {
    this.hasGuards = layout.format === 'csv' || layout.format === 'tsv' || layout.oldResults !== undefined;
    this.isJson = isJson(layout.format);
  }

  /** The rows, and the records that could not be read, both in order. */
  read(block: Block): { rows: Row[]; faults: Fault[] } {
    [this.count, this.faults, this.blankCount] = [0, [], 0];
    this.cells.count = 0;
    this.source.length = 0;
    this.source.append(block.bytes);
    this.source.push(0);
    const { format } = this.layout;
    if (block.isOversize) this.faults.push({ line: block.line, message: OVERSIZE });
    else if (block.isCutShort) this.faults.push({ line: block.line, message: 'the JSON is cut short' });
    else if (format === 'text' || format === 'jsonl') this.readLines(block);
    else if (format === 'json') this.readJsonValues(block);
    else this.readTable(block);
    return { rows: this.rows.slice(0, this.count), faults: this.faults };
  }

  /** A cell or a field as a string, which is empty if the row has nothing there. */
  valueAt(row: Row, path: Path): string {
    const index = this.cellAt(row, path, true);
    const value = index < 0 ? '' : this.cells.text(index);
    return this.hasGuards ? withoutGuard(value) : value;
  }

  /** Where a cell's value starts. Its guard comes off, unless cells are to stay raw. */
  valueStart(index: number, isRaw: boolean): number {
    const { cells } = this;
    return this.hasGuards && !isRaw ? pastGuard(this.source, cells.start(index), cells.end(index)) : cells.start(index);
  }

  private readLines({ bytes: { length }, line: firstLine }: Block): void {
    const { source, cells, layout } = this;
    for (let start = 0, line = firstLine; start < length; line++) {
      const lineEnd = find(source, layout.newline, start, length);
      if (layout.format === 'text') {
        const row = this.begin(line, start);
        row.end = contentEnd(source, start, lineEnd);
        cells.add(this.pastOldResults(start, row.end), row.end, LITERAL);
        this.keep(row);
      } else if (!isBlank(source, start, lineEnd)) {
        this.readJson(line, skipBlanks(source, start, lineEnd), lineEnd);
      }
      start = lineEnd + 1;
    }
  }

  private pastOldResults(start: number, end: number): number {
    let at = start;
    for (let count = this.layout.oldResults ?? 0; count > 0; count--) at = find(this.source, TAB, at, end) + 1;
    return at > end ? start : at;
  }

  private readTable({ bytes, line }: Block): void {
    const { source, cells } = this;
    const splitter = new Splitter(cells, bytes.length, this.layout, line);
    while (splitter.hasMore) {
      const row = this.begin(splitter.line, splitter.position);
      try {
        splitter.read();
        row.end = contentEnd(source, row.start, splitter.position - 1);
        if (this.isBlankRow(row)) {
          this.blankCount++;
          continue;
        }
        if (cells.count - row.firstCell !== this.layout.columns.length) this.mend(row);
        this.keep(row);
      } catch (error) {
        this.faults.push(faultAt(row.line, error));
      }
    }
  }

  private isBlankRow({ firstCell, start, end }: Row): boolean {
    // A lone "" is how a table of one column writes a row with no text.
    return this.areBlankFrom(firstCell) && !(end - start === 2 && this.source.bytes[start] === QUOTE);
  }

  private areBlankFrom(first: number): boolean {
    const { cells, source } = this;
    for (let index = first; index < cells.count; index++) {
      if (!isBlank(source, cells.start(index), cells.end(index))) return false;
    }
    return true;
  }

  /** Mends a row's number of cells where that loses nothing and moves nothing. */
  private mend(row: Row): void {
    const { cells } = this;
    const { columns, quoting, delimiter, format } = this.layout;
    const width = cells.count - row.firstCell;
    const endCell = row.firstCell + columns.length;
    row.isMended = true;
    if (this.areBlankFrom(endCell) && (format === 'xlsx' || columns.slice(width).every((name) => name.trim() === ''))) {
      while (cells.count < endCell) cells.add(0, 0, PLAIN);
      cells.count = endCell;
      return;
    }
    const written = this.source.text(row.start, row.end);
    if (columns.length === 1 && cells.textsFrom(row.firstCell).join(delimiter) === written) {
      cells.count = row.firstCell;
      cells.add(row.start, row.end, LITERAL);
      return;
    }
    const hint = width > columns.length && quoting === 'strict' ? `; a cell with "${delimiter}" needs quotes` : '';
    throw new RecordFault(
      `the header has ${columns.length} columns, but the row ${quoted(written)} has ${width}${hint}`,
    );
  }

  /** `Unwrapper` has left only whole values, and the closing brace of any object that lacked the list. */
  private readJsonValues({ bytes: { length }, line: firstLine }: Block): void {
    const { source, layout } = this;
    for (let line = firstLine, last = 0, start = nextValue(source, 0, length); start < length;) {
      const end = valueEnd(source, start, length);
      line += countOf(source, layout.newline, last, start);
      if (source.bytes[start] !== CLOSE_BRACE || !layout.list?.length)
        this.readJson(line, start, end < 0 ? length : end);
      else this.faults.push({ line, message: `the object that ends here has no list "${layout.list.join('.')}"` });
      [last, start] = [start, end < 0 ? length : nextValue(source, end, length)];
    }
  }

  private readJson(line: number, start: number, end: number): void {
    const row = this.begin(line, start);
    try {
      row.end = this.members.readRecord(start, end);
      this.keep(row);
    } catch (error) {
      this.faults.push(faultAt(line, error));
    }
  }

  private begin(line: number, start: number): Row {
    if (this.count === this.rows.length) this.rows.push(new Row(this.source));
    const row = this.rows[this.count];
    row.line = line;
    row.start = start;
    row.firstCell = this.cells.count;
    row.isMended = false;
    row.textStart = 0;
    row.textEnd = 0;
    row.phrase = undefined;
    return row;
  }

  private keep(row: Row): void {
    const { phrase, target } = this.layout;
    row.endCell = this.cells.count;
    if (!this.findText(row, false) && this.isJson) this.findText(row, true);
    if (phrase && !isBlank(this.source, row.textStart, row.textEnd)) {
      row.phrase = phraseOf(row.text, this.valueAt(row, phrase.start), this.valueAt(row, phrase.end));
    } else if (target && !isBlank(this.source, row.textStart, row.textEnd)) {
      const [from, to, spelling] = [target.from, target.to, target.spelling].map((path) => this.valueAt(row, path));
      row.phrase = targetOf(row.text, from, to, spelling);
    }
    this.count++;
  }

  private findText(row: Row, isLoose: boolean): boolean {
    const { cells } = this;
    for (const { path } of this.layout.text) {
      const index = this.cellAt(row, path, isLoose);
      if (index < 0 || cells.isEmpty(index)) continue;
      if (cells.kind(index) === NESTED)
        throw new RecordFault(`"${path.join('.')}" holds an object or a list, not text`);
      const spelt = cells.spelt(index);
      row.textEnd = cells.end(spelt);
      row.textStart = this.valueStart(spelt, false);
      return true;
    }
    return false;
  }

  /** The index of the cell, or -1. */
  private cellAt(row: Row, path: Path, isLoose: boolean): number {
    if (!this.isJson) return row.firstCell + (path[0] as number);
    let index = this.members.memberNamed(path[0] as string, row.firstCell, row.endCell, isLoose);
    for (let step = 1; step < path.length && index >= 0; step++)
      index = this.members.inner(index, path[step] as string);
    return index;
  }
}

export interface TextRow {
  line: number;
  /** The message, and the label as it is spelt; each is empty if the record has none. */
  text: string;
  label: string;
  phrase?: Phrase;
}

/** A block's rows as strings, for those who keep them, and the records that could not be read. */
export function parseBlock(block: Block, layout: Layout): { rows: TextRow[]; faults: Fault[]; blankCount: number } {
  const reader = new RowReader(layout);
  const { rows, faults } = reader.read(block);
  const labelOf = (row: Row): string => (layout.label ? reader.valueAt(row, layout.label.path) : '');
  return {
    rows: rows.map((row) => ({ line: row.line, text: row.text, label: labelOf(row), phrase: row.phrase })),
    faults,
    blankCount: reader.blankCount,
  };
}
