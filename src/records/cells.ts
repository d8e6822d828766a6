import { QUOTE } from './bytes/ascii.js';
import type { ByteBuffer } from './bytes/byte-buffer.js';
import { find } from './bytes/search.js';
import { unescapeJson } from './json/escapes.js';
import { onOneLine } from './json/spans.js';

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

const STRIDE = 3;

/** A block's cells or JSON values, each a range of `source` and a kind. No string is made for a cell unless one is asked for. */
export class Cells {
  count = 0;
  private readonly fields: number[] = [];

  constructor(readonly source: ByteBuffer) {}

  add(start: number, end: number, kind: number): void {
    const at = STRIDE * this.count++;
    this.fields[at] = start;
    this.fields[at + 1] = end;
    this.fields[at + 2] = kind;
  }

  start(index: number): number {
    return this.fields[STRIDE * index];
  }

  end(index: number): number {
    return this.fields[STRIDE * index + 1];
  }

  kind(index: number): number {
    return this.fields[STRIDE * index + 2];
  }

  isEmpty(index: number): boolean {
    return this.start(index) === this.end(index);
  }

  /** The index of a cell whose bytes are this one's value: itself, or a new one with no escapes. */
  spelt(index: number): number {
    const { source } = this;
    const kind = this.kind(index);
    const end = this.end(index);
    if (kind <= LITERAL || (kind === QUOTED && find(source, QUOTE, this.start(index), end) === end)) return index;
    const start = source.length;
    if (kind === QUOTED) undoubleQuotes(source, this.start(index), end);
    else if (kind === ESCAPED) unescapeJson(source, this.start(index), end);
    else source.write(this.text(index));
    this.add(start, source.length, LITERAL);
    return this.count - 1;
  }

  text(index: number): string {
    const kind = this.kind(index);
    if (kind === ESCAPED) return this.text(this.spelt(index));
    const written = this.source.text(this.start(index), this.end(index));
    if (kind === NESTED) return onOneLine(written);
    return kind === QUOTED ? written.replaceAll('""', '"') : written;
  }

  /** The texts of the cells from `first` on. */
  textsFrom(first: number): string[] {
    return Array.from({ length: this.count - first }, (_, index) => this.text(first + index));
  }
}

/** Appends to `source` what a part of it stands for. */
function undoubleQuotes(source: ByteBuffer, start: number, end: number): void {
  for (let at = start; at < end;) {
    const quote = find(source, QUOTE, at, end);
    source.copy(source, at, Math.min(quote + 1, end));
    at = quote + 2;
  }
}
