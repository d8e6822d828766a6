import { QUOTE } from './bytes/ascii.js';
import { ByteBuffer } from './bytes/byte-buffer.js';
import { find } from './bytes/search.js';
import { unescapeJson } from './json/strings.js';

/** The bytes are the value, and hold no quote, no control character and none of the file's delimiters. */
export const PLAIN = 0;
/** The bytes are the value. */
export const LITERAL = 1;
/** The inside of a quoted cell, in which quotes are doubled. */
export const QUOTED = 2;
/** The inside of a JSON string that has escapes. */
export const ESCAPED = 3;
/** A JSON object or list. */
export const NESTED = 4;

const START = 0;
const END = 1;
const KIND = 2;
const STRIDE = 3;
const FIRST_CAPACITY = 256;

/** A block's cells or JSON values, each a range of `source`. No string is made for a value unless one is asked for. */
export class Values {
  count = 0;
  private fields = new Int32Array(STRIDE * FIRST_CAPACITY);

  constructor(readonly source = new ByteBuffer()) {}

  add(start: number, end: number, kind: number): void {
    if (STRIDE * this.count === this.fields.length) this.grow();
    this.set(this.count++, start, end, kind);
  }

  start(index: number): number {
    return this.fields[STRIDE * index + START];
  }

  end(index: number): number {
    return this.fields[STRIDE * index + END];
  }

  kind(index: number): number {
    return this.fields[STRIDE * index + KIND];
  }

  isEmpty(index: number): boolean {
    return this.start(index) === this.end(index);
  }

  /** Makes the range hold the value itself. One that has escapes moves, without them, to the end of `source`. */
  unescape(index: number): void {
    const kind = this.kind(index);
    if (kind !== QUOTED && kind !== ESCAPED) return;
    const { source } = this;
    const start = this.start(index);
    const end = this.end(index);
    const copyStart = source.length;
    if (kind === ESCAPED) unescapeJson(source, start, end);
    else undoubleQuotes(source, start, end);
    this.set(index, copyStart, source.length, LITERAL);
  }

  text(index: number): string {
    this.unescape(index);
    return this.source.text(this.start(index), this.end(index));
  }

  /** The texts of the values from `first` on. */
  textsFrom(first: number): string[] {
    return Array.from({ length: this.count - first }, (_, index) => this.text(first + index));
  }

  private set(index: number, start: number, end: number, kind: number): void {
    this.fields[STRIDE * index + START] = start;
    this.fields[STRIDE * index + END] = end;
    this.fields[STRIDE * index + KIND] = kind;
  }

  private grow(): void {
    const fields = new Int32Array(2 * this.fields.length);
    fields.set(this.fields);
    this.fields = fields;
  }
}

function undoubleQuotes(source: ByteBuffer, start: number, end: number): void {
  for (let at = start; at < end; ) {
    const quote = find(source, QUOTE, at, end);
    source.copy(source, at, Math.min(quote + 1, end));
    at = quote + 2;
  }
}
