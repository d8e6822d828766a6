import { BLANK, CLOSE_BRACE, CLOSE_BRACKET, OPEN_BRACE, OPEN_BRACKET, QUOTE } from '../bytes/ascii.js';
import type { ByteBuffer } from '../bytes/byte-buffer.js';
import { nextValue, valueEnd } from './spans.js';

/**
 * Follows JSON as it arrives, and blanks out all that surrounds its records, so that any block of them can be read alone.
 * Line ends stay. So does whatever is out of place, for the block's reader to report.
 *
 *     [{"page": 1, "data": [{"text": "a"}, {"text": "b"}]}]      with the list ["data"]
 *                           {"text": "a"}, {"text": "b"}
 */
export class Unwrapper {
  private isInOuterList = false;
  /** How far in it is: within one object for each key of `list`, and then within the list. */
  private depth = 0;
  private hasMetList = false;

  constructor(private readonly list: string[] = []) {}

  /** Whether a bracket is yet to be closed. */
  get isOpen(): boolean {
    return this.isInOuterList || this.depth > 0;
  }

  /** The length of what is whole at the start of `source`. The next call must start where that ends. */
  wholeLength(source: ByteBuffer): number {
    for (let end = 0; ;) {
      const at = nextValue(source, end, source.length);
      end = at < source.length ? this.pass(source, at) : -1;
      if (end < 0) return at;
    }
  }

  /** Passes a bracket, a member or a record, and returns its end, or -1 if that has not come yet. */
  private pass(source: ByteBuffer, at: number): number {
    const { list, depth } = this;
    const byte = source.bytes[at];
    if (depth === 0 && byte === (this.isInOuterList ? CLOSE_BRACKET : OPEN_BRACKET)) {
      this.isInOuterList = !this.isInOuterList;
    } else if (depth === 0 && list.length > 0 && byte === OPEN_BRACE) {
      [this.depth, this.hasMetList] = [1, false];
    } else if (depth > 0 && byte === (depth > list.length ? CLOSE_BRACKET : CLOSE_BRACE)) {
      if (--this.depth === 0 && !this.hasMetList) return at + 1;
    } else {
      return depth > 0 && depth <= list.length && byte === QUOTE
        ? this.passMember(source, at)
        : valueEnd(source, at, source.length);
    }
    return blank(source, at, at + 1);
  }

  private passMember(source: ByteBuffer, at: number): number {
    const { length } = source;
    const keyEnd = valueEnd(source, at, length);
    const start = keyEnd < 0 ? length : nextValue(source, keyEnd, length);
    if (start === length) return -1;
    const isLast = this.depth === this.list.length;
    const leadsOn = source.text(at + 1, keyEnd - 1) === this.list[this.depth - 1];
    if (!leadsOn || source.bytes[start] !== (isLast ? OPEN_BRACKET : OPEN_BRACE))
      return blank(source, at, valueEnd(source, start, length));
    this.depth++;
    this.hasMetList ||= isLast;
    return blank(source, at, start + 1);
  }
}

function blank({ bytes }: ByteBuffer, start: number, end: number): number {
  for (let at = start; at < end; at++) bytes[at] = Math.min(bytes[at], BLANK);
  return end;
}
