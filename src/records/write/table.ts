import { NEWLINE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { LITERAL, PLAIN, QUOTED } from '../cells.js';
import { quoted, RecordFault } from '../faults.js';
import { nameKey, uniqueKeys } from '../layout/columns.js';
import { isJson } from '../layout/layout.js';
import type { Row } from '../rows.js';
import { CellWriter } from './cells.js';
import { type Finding, RowWriter } from './writer.js';

/** Writes rows as CSV or TSV. */
export class TableWriter extends RowWriter {
  private readonly layout = this.reader.layout;
  private readonly cellWriter = new CellWriter(this.out, this.output.delimiter, this.output.guardsFormulas);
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

  write(row: Row, finding?: Partial<Finding>): void {
    if (this.copiesRows && !row.isMended) this.out.copy(row.source, row.start, row.end);
    else this.writeCells(row);
    this.writeFields(this.prefixes, finding);
    this.out.push(NEWLINE);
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
      const kind = cells.kind(index);
      cellWriter.write(row.source, cells.start(index), cells.end(index), kind === PLAIN ? this.plainKind : kind);
    }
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
