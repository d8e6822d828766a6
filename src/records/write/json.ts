import { BACKSLASH, CLOSE_BRACE, COMMA, NEWLINE, QUOTE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { findMark } from '../bytes/search.js';
import { onOneLine } from '../json/spans.js';
import { uniqueKeys } from '../layout/columns.js';
import { isJson } from '../layout/layout.js';
import type { Row } from '../rows.js';
import { freeNames } from './output.js';
import { type Finding, RowWriter } from './writer.js';

/** The escape of each byte that can need one. */
const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  ByteBuffer.of(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
);

/** Writes rows as JSON objects. In an array each comes after a comma, which `OutputFile` drops from the first. */
export class JsonWriter extends RowWriter {
  private readonly isInArray = this.output.format === 'json';
  private readonly copiesRecords = isJson(this.reader.layout.format);
  private readonly cellPrefixes = prefixesOf(uniqueKeys(this.reader.layout.columns), '{');
  private readonly names = freeNames(this.output.names, this.reader.layout.columns);
  private readonly prefixes = prefixesOf(this.names, ',');

  write(row: Row, finding?: Partial<Finding>): void {
    const { out } = this;
    if (this.isInArray) {
      out.push(COMMA);
      out.push(NEWLINE);
    }
    if (this.copiesRecords) this.copyRecord(row);
    else this.writeCells(row);
    this.writeFields(this.copiesRecords ? this.prefixesFor(row) : this.prefixes, finding);
    out.push(CLOSE_BRACE);
    if (!this.isInArray) out.push(NEWLINE);
  }

  string(text: string): void {
    this.out.write(JSON.stringify(text));
  }

  private writeCells({ source, firstCell }: Row): void {
    const { out, cellPrefixes } = this;
    const { cells } = this.reader;
    for (let column = 0; column < cellPrefixes.length; column++) {
      const index = cells.spelt(firstCell + column);
      out.add(cellPrefixes[column]);
      writeString(out, source, this.reader.valueStart(index, this.output.rawCells), cells.end(index));
    }
  }

  /** All but its closing brace. */
  private copyRecord({ source, start, end }: Row): void {
    const { out } = this;
    if (source.bytes[start] === QUOTE) out.write(`{"text":${source.text(start, end)}`);
    else if (this.reader.layout.format === 'json') out.write(onOneLine(source.text(start, end - 1)));
    else out.copy(source, start, end - 1);
  }

  /** A record may be empty, or have a key of its own that the first records lacked and that a field would overwrite. */
  private prefixesFor({ firstCell, endCell }: Row): ByteBuffer[] {
    const { keys } = this.reader.members;
    let isUsual = endCell > firstCell;
    for (let index = firstCell; index < endCell; index++) {
      for (const name of this.names) isUsual &&= name.length !== keys[index].length || name !== keys[index];
    }
    if (isUsual) return this.prefixes;
    const taken = keys.slice(firstCell, endCell);
    return prefixesOf(freeNames(this.names, taken), taken.length > 0 ? ',' : '');
  }
}

function prefixesOf(keys: string[], beforeFirst: string): ByteBuffer[] {
  return keys.map((key, index) => ByteBuffer.of(`${index > 0 ? ',' : beforeFirst}${JSON.stringify(key)}:`));
}

/** Writes a part of `source` as `JSON.stringify` would. */
function writeString(out: ByteBuffer, source: ByteBuffer, start: number, end: number): void {
  out.push(QUOTE);
  for (let at = start; at < end;) {
    const mark = findMark(source, BACKSLASH, at, end);
    out.copy(source, at, mark);
    if (mark < end) out.add(ESCAPES[source.bytes[mark]]);
    at = mark + 1;
  }
  out.push(QUOTE);
}
