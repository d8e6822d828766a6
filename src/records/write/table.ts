import { QUOTE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { LITERAL, PLAIN, QUOTED } from '../cells.js';
import { quoted, RecordFault } from '../faults.js';
import { nameKey, uniqueKeys } from '../layout/columns.js';
import { isJson } from '../layout/layout.js';
import type { Row } from '../rows.js';
import { checkSheetRow, LONGEST_CELL } from '../xlsx/cells.js';
import { type Finding, RowWriter } from './writer.js';

/** Writes rows as CSV, TSV or a sheet. */
export class TableWriter extends RowWriter {
  private readonly layout = this.reader.layout;
  private readonly prefixes = this.output.fields.map(() => ByteBuffer.of(this.output.delimiter));
  /** A table's names; JSON records have their own. */
  private readonly keys = isJson(this.layout.format) ? undefined : uniqueKeys(this.layout.columns);
  private readonly places = placesOf(this.output.columns, !this.keys);
  private readonly hasSameColumns =
    this.keys && JSON.stringify(this.layout.columns) === JSON.stringify(this.output.columns);
  /** What is plain between the input's delimiters may not be between the output's. */
  private readonly plainKind = this.layout.delimiter === this.output.delimiter ? PLAIN : LITERAL;
  /** A TSV's rows are copied, since some readers of TSV know quotes and some do not. */
  private readonly copiesRows = this.hasSameColumns && this.layout.format === 'tsv' && this.output.format === 'tsv';
  private readonly isSheet = this.output.format === 'xlsx';
  private readonly spelling = new ByteBuffer();

  write(row: Row, finding?: Partial<Finding>): void {
    const { out } = this;
    const start = out.length;
    if (this.copiesRows && !row.isMended) this.copyRow(row);
    else this.writeCells(row);
    this.writeFields(this.prefixes, finding);
    if (this.isSheet && out.length - start > LONGEST_CELL) checkSheetRow(out.content.subarray(start));
    out.push(this.output.newline);
  }

  string(text: string): void {
    const { spelling } = this;
    spelling.length = 0;
    spelling.write(text);
    this.cellWriter.write(spelling, 0, spelling.length, LITERAL, this.isSheet);
  }

  private copyRow({ source, start, end, firstCell, endCell }: Row): void {
    const { cells } = this.reader;
    let copied = start;
    for (let index = firstCell; index < endCell; index++) {
      const valueStart = this.reader.valueStart(index, this.output.rawCells);
      this.out.copy(source, copied, cells.start(index));
      this.cellWriter.guard(source, valueStart, cells.end(index), cells.kind(index) !== QUOTED);
      copied = valueStart;
    }
    this.out.copy(source, copied, end);
  }

  private writeCells(row: Row): void {
    const { cellWriter } = this;
    const { cells } = this.reader;
    const arranged = this.hasSameColumns ? undefined : this.arrange(row);
    for (let column = 0; column < this.output.columns.length; column++) {
      const cell = arranged ? arranged[column] : row.firstCell + column;
      if (column > 0) this.out.push(cellWriter.delimiter);
      if (cell === undefined) continue;
      const index = cells.kind(cell) === QUOTED ? cell : cells.spelt(cell);
      const kind = cells.kind(index) === PLAIN ? this.plainKind : cells.kind(index);
      const start = this.reader.valueStart(index, this.output.rawCells);
      cellWriter.write(row.source, start, cells.end(index), kind, this.isSheet && this.isString(row, cell));
    }
  }

  /** A message is a string, and so is what a workbook or JSON says is one. */
  private isString({ source, firstCell }: Row, cell: number): boolean {
    const { format, text } = this.layout;
    if (text[0]?.path[0] === cell - firstCell) return true;
    return (format === 'xlsx' || !this.keys) && source.bytes[this.reader.cells.start(cell) - 1] === QUOTE;
  }

  /** The cell for each of the output's columns, by name. */
  private arrange({ firstCell, endCell }: Row): (number | undefined)[] {
    const { cells, members } = this.reader;
    const arranged = new Array<number | undefined>(this.output.columns.length);
    for (let index = firstCell; index < endCell; index++) {
      if (cells.isEmpty(index)) continue;
      const key = this.keys ? this.keys[index - firstCell] : members.keys[index];
      const place = this.places.get(key) ?? this.places.get(nameKey(key));
      if (place === undefined || arranged[place] !== undefined) {
        throw new RecordFault(
          `the output, shaped by the first rows, has no column for ${quoted(key)}; use --output-format jsonl`,
        );
      }
      arranged[place] = index;
    }
    return arranged;
  }
}

/** Each column's place by its name, and failing that by its `nameKey`. A JSON key may be empty or padded. */
function placesOf(columns: string[], areKeys: boolean): Map<string, number> {
  const keys = [...uniqueKeys(columns).entries()];
  const loose = keys.map(([place, key]): [number, string] => [place, nameKey(key)]);
  const exact = areKeys ? [...columns.entries()].reverse() : [];
  return new Map([...loose, ...keys, ...exact].map(([place, name]) => [name, place]));
}
