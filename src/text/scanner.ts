import { writeUtf8 } from '#platform';
import { describeType } from '../base/errors.js';
import { BLANK } from './ascii.js';
import { decode, needsDecoding } from './decode.js';
import { GAP, KIND_BITS, KIND_MASK, matchToken } from './match.js';
import { NOT_PLAIN, PLAIN_KINDS, plainEnd } from './match-plain.js';

/** The longest message, in UTF-16 code units. */
export const MAX_TEXT_LENGTH = 2 ** 20;

/** Bytes that can be read past the end of any token. */
export const PADDING = 16;
const MOST_BYTES_PER_UNIT = 3;
const FIRST_CAPACITY = 1024;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function checkText(text: unknown, index?: number): asserts text is string {
  if (typeof text === 'string' && text.length <= MAX_TEXT_LENGTH) return;
  const subject = index === undefined ? 'the text' : `the text at index ${index}`;
  if (typeof text !== 'string') throw new TypeError(`${subject} must be a string, not ${describeType(text)}`);
  throw new RangeError(describeOverlong(text, subject));
}

export function describeOverlong(text: string, subject = 'the text'): string {
  return `${subject} has ${text.length} characters, over the limit of ${MAX_TEXT_LENGTH} (1 MiB)`;
}

/** Checks a caller's batch; an error names the text's index. */
export function checkTexts(texts: Iterable<string>): readonly string[] {
  if (typeof texts !== 'object' || typeof texts?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`the texts must be an array of strings, not ${describeType(texts)}`);
  }
  const list: readonly string[] = Array.isArray(texts) ? texts : [...texts];
  for (let index = 0; index < list.length; index++) checkText(list[index], index);
  return list;
}

/**
 * Splits a message into tokens in one pass, and holds them until the next message. Token `i` has the kind `kinds[i]`
 * and is spelt by the decoded UTF-8 from `bytes[starts[i]]` up to `bytes[ends[i]]`. No string is made for a token.
 * The arrays are replaced when a longer message comes, so read them after `scan`.
 */
export class Scanner {
  count = 0;
  byteLength = 0;
  bytes = new Uint8Array(FIRST_CAPACITY * MOST_BYTES_PER_UNIT + PADDING);
  view = new DataView(this.bytes.buffer);
  starts = new Int32Array(FIRST_CAPACITY);
  ends = new Int32Array(FIRST_CAPACITY);
  kinds = new Uint8Array(FIRST_CAPACITY);

  private text = '';
  /** Whether decoding ran; if not, a byte's position is also its index in the text. */
  private decoded = false;
  private origins = new Int32Array(this.bytes.length);

  scan(text: string): this {
    checkText(text);
    return this.scanTrusted(text);
  }

  /** Like `scan`, for a string of our own making, which may have grown past the limit. */
  scanTrusted(text: string): this {
    if (text.length > this.starts.length) this.grow(text.length);
    let length = writeUtf8(text, this.bytes);
    this.view.setInt32(length, 0);
    this.text = text;
    this.decoded = needsDecoding(text, length);
    if (this.decoded) {
      length = decode(text, this.bytes, length, this.origins);
      this.view.setInt32(length, 0);
    }
    this.byteLength = length;
    this.split(length);
    return this;
  }

  /** Where token `index` starts in the caller's string. */
  startInText(index: number): number {
    return this.decoded ? this.origins[this.starts[index]] : this.starts[index];
  }

  /** Where token `index` ends in the caller's string. */
  endInText(index: number): number {
    return this.decoded ? this.origins[this.ends[index]] : this.ends[index];
  }

  /** The decoded spelling of token `index`. This makes a string, so it is for slow paths. */
  spelling(index: number): string {
    const start = this.starts[index];
    const end = this.ends[index];
    const slice = this.text.slice(this.startInText(index), this.endInText(index));
    if (!this.decoded || isSameAscii(slice, this.bytes, start, end)) return slice;
    return decoder.decode(this.bytes.subarray(start, end));
  }

  private split(length: number): void {
    this.count = 0;
    for (let position = this.takePlainTokens(0, length); position < length; ) {
      const match = matchToken(this.bytes, position);
      const index = this.count;
      this.starts[index] = position;
      this.ends[index] = match >> KIND_BITS;
      this.kinds[index] = match & KIND_MASK;
      if ((match & KIND_MASK) !== GAP) this.count++;
      position = this.takePlainTokens(match >> KIND_BITS, length);
    }
  }

  /**
   * Takes tokens for as long as they are plainly what they seem, as most are, and returns where it stopped.
   * `matchToken` would give the same ones. The loop calls nothing that is not inlined, which keeps it in registers.
   */
  private takePlainTokens(from: number, length: number): number {
    const { bytes, view, starts, ends, kinds } = this;
    let count = this.count;
    let position = from;
    while (position < length) {
      const kind = PLAIN_KINDS[bytes[position]];
      if (kind === GAP) {
        position++;
        continue;
      }
      const end = kind === NOT_PLAIN ? 0 : plainEnd(view, position, kind);
      if (end === 0) break;
      starts[count] = position;
      ends[count] = end;
      kinds[count++] = kind;
      position = (end + ((bytes[end] - BLANK - 1) >>> 31)) | 0;
    }
    this.count = count;
    return position;
  }

  private grow(textLength: number): void {
    const capacity = 2 ** Math.ceil(Math.log2(textLength));
    this.bytes = new Uint8Array(capacity * MOST_BYTES_PER_UNIT + PADDING);
    this.view = new DataView(this.bytes.buffer);
    this.origins = new Int32Array(this.bytes.length);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.kinds = new Uint8Array(capacity);
  }
}

function isSameAscii(text: string, bytes: Uint8Array, start: number, end: number): boolean {
  if (text.length !== end - start) return false;
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) !== bytes[start + index]) return false;
  }
  return true;
}
