import { NEWLINE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { copyOnOneLine } from '../json/strings.js';
import { nameKey, uniqueKeys } from '../layout/columns.js';
import { isJson, type Layout, RecordFault } from '../layout/layout.js';
import { quoted } from '../quoted.js';
import type { Row, RowReader } from '../rows.js';
import { NESTED, PLAIN } from '../values.js';
import { CellWriter } from './cell-writer.js';
import type { Output } from './output.js';
import { type Results, ResultWriter } from './results.js';

const NO_VALUE = -1;

/** Writes rows as CSV or TSV. */
export class TableWriter {
  private readonly cells: CellWriter;
  private readonly fields: ResultWriter;
  /** None if the rows already have the output's columns. */
  private readonly arranger?: Arranger;
  private readonly width: number;
  private readonly hasSameDelimiter: boolean;
  /** A TSV's rows are copied, since some readers of TSV know quotes and some do not. */
  private readonly copiesRows: boolean;
  private readonly nested = new ByteBuffer();

  constructor(
    private readonly out: ByteBuffer,
    private readonly reader: RowReader,
    output: Output,
  ) {
    const { layout } = reader;
    const { delimiter, columns } = output;
    const hasSameColumns = !isJson(layout.format) && JSON.stringify(layout.columns) === JSON.stringify(columns);
    this.cells = new CellWriter(out, delimiter, output.guardsFormulas);
    const prefixes = output.fields.map(() => delimiter);
    this.fields = new ResultWriter(out, prefixes, output.format);
    this.arranger = hasSameColumns ? undefined : new Arranger(layout, columns);
    this.width = columns.length;
    this.hasSameDelimiter = layout.delimiter === delimiter;
    this.copiesRows = hasSameColumns && layout.format === 'tsv' && output.format === 'tsv';
  }

  write(row: Row, results: Results | undefined, index: number): void {
    if (this.copiesRows && !row.isMended) this.out.copy(this.reader.values.source, row.start, row.end);
    else this.writeCells(row);
    this.fields.write(results, index);
    this.out.push(NEWLINE);
  }

  private writeCells(row: Row): void {
    const arranged = this.arranger?.arrange(row, this.reader);
    for (let column = 0; column < this.width; column++) {
      const value = arranged ? arranged[column] : row.firstValue + column;
      if (column > 0) this.out.push(this.cells.delimiter);
      if (value !== NO_VALUE) this.writeValue(value);
    }
  }

  private writeValue(index: number): void {
    const { values } = this.reader;
    const kind = values.kind(index);
    if (kind === NESTED) {
      this.nested.length = 0;
      copyOnOneLine(this.nested, values.source, values.start(index), values.end(index));
      this.cells.writeAll(this.nested);
    } else {
      values.unescape(index);
      this.cells.write(values.source, values.start(index), values.end(index), kind === PLAIN && this.hasSameDelimiter);
    }
  }
}

/** Puts a row's values under the output's columns, by name. */
class Arranger {
  /** A table's names; JSON records have their own. */
  private readonly names?: string[];
  private readonly places: Map<string, number>;
  private readonly loosePlaces: Map<string, number>;
  private readonly arranged: number[];

  constructor(layout: Layout, columns: string[]) {
    this.names = isJson(layout.format) ? undefined : uniqueKeys(layout.columns);
    this.places = new Map(uniqueKeys(columns).map((name, place) => [name, place]));
    this.loosePlaces = new Map([...this.places].map(([name, place]) => [nameKey(name), place]));
    // A JSON key may be empty or padded, and still be a column's exact name.
    if (!this.names) for (const [place, name] of [...columns.entries()].reverse()) this.places.set(name, place);
    this.arranged = columns.map(() => NO_VALUE);
  }

  /** The index of each column's value. */
  arrange({ firstValue, endValue }: Row, { values, keys }: RowReader): number[] {
    const { arranged } = this;
    for (let place = 0; place < arranged.length; place++) arranged[place] = NO_VALUE;
    for (let index = firstValue; index < endValue; index++) {
      if (values.isEmpty(index)) continue;
      const name = this.names ? this.names[index - firstValue] : keys[index].name;
      const place = this.places.get(name) ?? this.loosePlaces.get(nameKey(name));
      if (place === undefined || arranged[place] !== NO_VALUE) {
        throw new RecordFault(
          `the output, shaped by the first rows, has no column for ${quoted(name)}; use --output-format jsonl`,
        );
      }
      arranged[place] = index;
    }
    return arranged;
  }
}
