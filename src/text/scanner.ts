import { writeUtf8 } from '#platform';
import { bytes, ends, starts, view } from './buffers.js';
import { codePointAt, widthOf } from './characters.js';
import { decode, needsDecoding } from './decode.js';
import { checkText } from './limits.js';
import { Origins } from './origins.js';
import { split } from './split.js';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Splits a message into tokens, which stay in the arrays of buffers.ts until the next message. No string is made for a
 * token.
 */
class Scanner {
  count = 0;
  byteLength = 0;

  private text = '';
  /** Whether decoding ran; if not, a byte's position is also its index in the text. */
  private decoded = false;
  private readonly origins = new Origins();

  scan(text: string): this {
    checkText(text);
    return this.scanRewritten(text);
  }

  /** Like `scan`, for a checked text that a user's word list has rewritten, and so may have grown past the limit. */
  scanRewritten(text: string): this {
    const length = writeUtf8(text, bytes);
    return this.read(text, length, needsDecoding(text, length));
  }

  /** Like `scan`, for at most `MAX_TEXT_LENGTH` bytes of valid UTF-8. */
  scanUtf8(source: DataView, start: number, end: number): this {
    const length = end - start;
    let copied = 0;
    for (; copied + 4 <= length; copied += 4) view.setInt32(copied, source.getInt32(start + copied, true), true);
    for (; copied < length; copied++) bytes[copied] = source.getUint8(start + copied);
    return this.read('', length, true);
  }

  /** Where token `index` starts in the caller's string. */
  startInText(index: number): number {
    return this.inText(starts[index]);
  }

  /** Where token `index` ends in the caller's string. */
  endInText(index: number): number {
    return this.inText(ends[index]);
  }

  /** Token `index` as it stands in the caller's string. */
  private slice(index: number): string {
    return this.text.slice(this.startInText(index), this.endInText(index));
  }

  /** The decoded spelling of token `index`. This makes a string, so it is for slow paths. */
  spelling(index: number, slice = this.slice(index)): string {
    if (!this.decoded || areSpelling(slice, starts[index], ends[index])) return slice;
    return decoder.decode(bytes.subarray(starts[index], ends[index]));
  }

  private inText(position: number): number {
    return this.decoded ? this.origins.indexOf(position, this.byteLength) : position;
  }

  /** Decodes and splits the first `length` of `bytes`. */
  private read(text: string, length: number, mayBeEncoded: boolean): this {
    this.text = text;
    this.decoded = mayBeEncoded;
    view.setInt32(length, 0);
    this.origins.clear();
    this.byteLength = mayBeEncoded ? decode(0, length, this.origins) : length;
    this.count = split(this.byteLength);
    return this;
  }
}

/** There is one scanner, so whatever tokenizes, tags or classifies a text replaces its tokens. */
export const scanner = new Scanner();

/** Whether the bytes from `start` up to `end` are the UTF-8 of `text`. */
function areSpelling(text: string, start: number, end: number): boolean {
  let index = 0;
  for (let position = start; position < end; position += widthOf(bytes[position])) {
    const codePoint = codePointAt(position);
    if (index >= text.length || text.codePointAt(index) !== codePoint) return false;
    index += codePoint > 0xffff ? 2 : 1;
  }
  return index === text.length;
}
