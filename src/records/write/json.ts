import { CLOSE_BRACE, COMMA, NEWLINE, QUOTE } from '../bytes/ascii.js';
import { ByteBuffer } from '../bytes/byte-buffer.js';
import { copyOnOneLine, writeJsonString } from '../json/strings.js';
import { uniqueKeys } from '../layout/columns.js';
import { isJson } from '../layout/layout.js';
import type { Row, RowReader } from '../rows.js';
import { freeFields, type Output } from './output.js';
import { type Results, ResultWriter } from './results.js';

const BEFORE_BARE_TEXT = ByteBuffer.of('{"text":');

/** Writes rows as JSON objects. In an array each comes after a comma; whoever writes the first drops that one byte. */
export class JsonWriter {
  private readonly isInArray: boolean;
  /** What stands before each of a table's cells. JSON records have none, and are copied. */
  private readonly cellPrefixes?: ByteBuffer[];
  private readonly spansLines: boolean;
  private readonly names: string[];
  private readonly fields: ResultWriter;
  private unusual?: { key: string; fields: ResultWriter };

  constructor(
    private readonly out: ByteBuffer,
    private readonly reader: RowReader,
    output: Output,
  ) {
    const { format, columns } = reader.layout;
    const prefixOf = (key: string, index: number): ByteBuffer =>
      ByteBuffer.of(`${index > 0 ? ',' : '{'}${JSON.stringify(key)}:`);
    this.isInArray = output.format === 'json';
    this.cellPrefixes = isJson(format) ? undefined : uniqueKeys(columns).map(prefixOf);
    this.spansLines = format === 'json';
    this.names = freeFields(output.fields, columns);
    this.fields = new ResultWriter(out, prefixesOf(this.names, true), output.format);
  }

  write(row: Row, results: Results | undefined, index: number): void {
    const { out } = this;
    if (this.isInArray) {
      out.push(COMMA);
      out.push(NEWLINE);
    }
    if (this.cellPrefixes) this.writeCells(row, this.cellPrefixes);
    else this.copyMembers(row);
    this.fieldsFor(row).write(results, index);
    out.push(CLOSE_BRACE);
    if (!this.isInArray) out.push(NEWLINE);
  }

  private writeCells({ firstValue }: Row, prefixes: ByteBuffer[]): void {
    const { values } = this.reader;
    for (let column = 0; column < prefixes.length; column++) {
      const index = firstValue + column;
      values.unescape(index);
      this.out.add(prefixes[column]);
      writeJsonString(this.out, values.source, values.start(index), values.end(index));
    }
  }

  private copyMembers({ start, end }: Row): void {
    const { out } = this;
    const { source } = this.reader.values;
    if (source.bytes[start] === QUOTE) {
      out.add(BEFORE_BARE_TEXT);
      out.copy(source, start, end);
    } else if (this.spansLines) {
      copyOnOneLine(out, source, start, end - 1);
    } else {
      out.copy(source, start, end - 1);
    }
  }

  /** A record may be empty, or have a key of its own that the first records lacked and that a field would overwrite. */
  private fieldsFor({ firstValue, endValue }: Row): ResultWriter {
    if (this.cellPrefixes) return this.fields;
    const { keys } = this.reader;
    let isUsual = endValue > firstValue;
    for (let index = firstValue; index < endValue; index++) isUsual &&= !this.isFieldName(keys[index].name);
    if (isUsual) return this.fields;
    const taken = keys.slice(firstValue, endValue).map(({ name }) => name);
    const prefixes = prefixesOf(freeFields(this.names, taken), taken.length > 0);
    if (this.unusual?.key !== prefixes.join())
      this.unusual = { key: prefixes.join(), fields: new ResultWriter(this.out, prefixes, 'json') };
    return this.unusual.fields;
  }

  private isFieldName(key: string): boolean {
    for (const name of this.names) if (name.length === key.length && name === key) return true;
    return false;
  }
}

function prefixesOf(names: string[], followsMembers: boolean): string[] {
  return names.map((name, index) => `${followsMembers || index > 0 ? ',' : ''}"${name}":`);
}
