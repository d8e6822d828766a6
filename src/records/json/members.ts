/** Checks JSON and finds its members. With `JSON.parse`, a file would take half as long again, and long ids be rounded. */
import * as ascii from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { findMark, isBlank } from '../bytes/search.js';
import { type Cells, ESCAPED, LITERAL, NESTED } from '../cells.js';
import { quoted, RecordFault } from '../faults.js';
import { nameKey } from '../layout/columns.js';
import { escapeLength } from './escapes.js';

const DEEPEST = 1000;
const LOWER_CASE_BIT = 0x20;
/** A bare string is a message with no other field. */
const TEXT_KEY = 'text';
const KEY_SLOTS = 1024;
const LONGEST_KEPT_KEY = 256;
/** Records repeat their keys, so a key is decoded only when it is not the last one that its slot has seen. */
const knownKeys = new Array<{ spelling: Uint8Array; key: string } | undefined>(KEY_SLOTS);
const NULL = 'null';
const WORDS = [NULL, 'true', 'false'];

/** Adds the members of the JSON in `cells.source`, which has a zero byte after it, to the cells. */
export class MemberReader {
  /** The key of each value that has one. */
  readonly keys: string[] = [];
  private readonly source: ByteBuffer;
  /** Where the current record must end. */
  private limit = 0;
  private hasEscapes = false;

  constructor(private readonly cells: Cells) {
    this.source = cells.source;
  }

  /** Reads the object or bare string at `start`, and returns its end. Only white space may follow it, up to `limit`. */
  readRecord(start: number, limit: number): number {
    this.limit = limit;
    const first = this.source.bytes[start];
    if (first !== ascii.OPEN_BRACE && first !== ascii.QUOTE) {
      throw new RecordFault(`the record ${this.excerpt(start)} is not a JSON object`);
    }
    const end = first === ascii.QUOTE ? this.passString(start) : this.passContainer(start, 0);
    if (first === ascii.QUOTE) this.addValue(start, end, TEXT_KEY);
    if (!isBlank(this.source, end, limit)) throw this.faultAt(end);
    return end;
  }

  /** The index of the value that `name` has among the members from `first` up to `end`, or -1. `isLoose` allows any case or spacing. */
  memberNamed(name: string, first: number, end: number, isLoose: boolean): number {
    const { keys } = this;
    for (let index = end - 1; index >= first; index--)
      if (keys[index].length === name.length && keys[index] === name) return index;
    if (isLoose) for (let index = first; index < end; index++) if (nameKey(keys[index]) === nameKey(name)) return index;
    return -1;
  }

  /** The index of what the value at `index` holds under a name or, in a list, a position; or -1. */
  inner(index: number, step: string): number {
    const { cells } = this;
    if (cells.kind(index) !== NESTED) return -1;
    const first = cells.count;
    this.passContainer(cells.start(index), 0);
    if (this.source.bytes[cells.start(index)] === ascii.OPEN_BRACE)
      return this.memberNamed(step, first, cells.count, true);
    return Number(step) < cells.count - first ? first + Number(step) : -1;
  }

  private faultAt(at: number): RecordFault {
    const place = isBlank(this.source, at, this.limit) ? 'where its line ends' : `at ${this.excerpt(at)}`;
    return new RecordFault(`the record is not valid JSON ${place}`);
  }

  private excerpt(start: number): string {
    return quoted(this.source.text(start, this.limit).trimEnd());
  }

  /** Passes an object or a list. The members of the outermost one are added to the cells. */
  private passContainer(open: number, depth: number): number {
    const { bytes } = this.source;
    if (depth > DEEPEST) throw new RecordFault(`the record is nested more than ${DEEPEST} levels deep`);
    const isObject = bytes[open] === ascii.OPEN_BRACE;
    const close = isObject ? ascii.CLOSE_BRACE : ascii.CLOSE_BRACKET;
    let at = this.passSpace(open + 1);
    if (bytes[at] === close) return at + 1;
    for (;;) {
      let key = TEXT_KEY;
      if (isObject) {
        const keyEnd = this.passString(at);
        if (depth === 0) key = keyAt(this.source, at, keyEnd);
        at = this.passSeparator(this.passSpace(keyEnd), ascii.COLON);
      }
      const end = this.passValue(at, depth);
      if (depth === 0) this.addValue(at, end, key);
      at = this.passSpace(end);
      if (bytes[at] === close) return at + 1;
      at = this.passSeparator(at, ascii.COMMA);
    }
  }

  /** Adds the value that was passed last. A `null` is empty. */
  private addValue(start: number, end: number, key: string): void {
    const { cells } = this;
    const first = this.source.bytes[start];
    this.keys[cells.count] = key;
    if (first === ascii.QUOTE) cells.add(start + 1, end - 1, this.hasEscapes ? ESCAPED : LITERAL);
    else if (first === ascii.OPEN_BRACE || first === ascii.OPEN_BRACKET) cells.add(start, end, NESTED);
    else cells.add(start, first === NULL.charCodeAt(0) ? start : end, LITERAL);
  }

  private passValue(at: number, depth: number): number {
    const first = this.source.bytes[at];
    if (first === ascii.QUOTE) return this.passString(at);
    if (first === ascii.OPEN_BRACE || first === ascii.OPEN_BRACKET) return this.passContainer(at, depth + 1);
    return first <= ascii.NINE ? this.passNumber(at) : this.passWord(at);
  }

  private passString(open: number): number {
    const { source } = this;
    if (source.bytes[open] !== ascii.QUOTE) throw this.faultAt(open);
    this.hasEscapes = false;
    for (let at = open + 1; ;) {
      at = findMark(source, ascii.BACKSLASH, at, this.limit);
      if (source.bytes[at] === ascii.QUOTE) return at + 1;
      const length = escapeLength(source.bytes, at);
      if (length === 0) throw this.faultAt(at);
      this.hasEscapes = true;
      at += length;
    }
  }

  private passNumber(start: number): number {
    const { bytes } = this.source;
    let at = bytes[start] === ascii.HYPHEN ? start + 1 : start;
    at = bytes[at] === ascii.ZERO ? at + 1 : this.passDigits(at);
    if (bytes[at] === ascii.DOT) at = this.passDigits(at + 1);
    if ((bytes[at] | LOWER_CASE_BIT) !== ascii.LOWER_E) return at;
    return this.passDigits(bytes[at + 1] === ascii.PLUS || bytes[at + 1] === ascii.HYPHEN ? at + 2 : at + 1);
  }

  private passDigits(start: number): number {
    const { bytes } = this.source;
    let at = start;
    while (bytes[at] >= ascii.ZERO && bytes[at] <= ascii.NINE) at++;
    if (at === start) throw this.faultAt(at);
    return at;
  }

  private passWord(start: number): number {
    const { bytes } = this.source;
    for (const word of WORDS) {
      let length = 0;
      while (length < word.length && bytes[start + length] === word.charCodeAt(length)) length++;
      if (length === word.length) return start + length;
    }
    throw this.faultAt(start);
  }

  private passSeparator(at: number, separator: number): number {
    if (this.source.bytes[at] !== separator) throw this.faultAt(at);
    return this.passSpace(at + 1);
  }

  private passSpace(start: number): number {
    const { bytes } = this.source;
    let at = start;
    while (isSpace(bytes[at]) && at < this.limit) at++;
    return at;
  }
}

/** The key that a valid string spells, from its opening quote at `start` up to `end`. */
function keyAt(source: ByteBuffer, start: number, end: number): string {
  const { bytes } = source;
  const slot = (end - start + 7 * bytes[start + 1] + 37 * bytes[(start + end) >> 1] + 101 * bytes[end - 2]) % KEY_SLOTS;
  const known = knownKeys[slot];
  let at = start;
  if (known?.spelling.length === end - start) while (at < end && bytes[at] === known.spelling[at - start]) at++;
  if (known && at === end) return known.key;
  const key = JSON.parse(source.text(start, end));
  if (end - start <= LONGEST_KEPT_KEY) knownKeys[slot] = { spelling: bytes.slice(start, end), key };
  return key;
}

function isSpace(byte: number): boolean {
  if (byte > ascii.BLANK) return false;
  return byte === ascii.BLANK || byte === ascii.NEWLINE || byte === ascii.CARRIAGE_RETURN || byte === ascii.TAB;
}
