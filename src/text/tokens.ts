import { writeUtf8 } from '#platform';
import { widthOf } from './bytes.js';
import { EMOJI } from './kinds.js';
import { checkText } from './limits.js';
import { toEmoticon } from './normalise/faces.js';
import { bytes, found, view } from './scan/buffers.js';
import { codePointAt } from './scan/characters.js';
import { decode, needsDecoding } from './scan/decode.js';
import { KIND_BITS, KIND_MASK } from './scan/match.js';
import { Origins } from './scan/origins.js';
import { split } from './scan/split.js';

export { MOST_BYTES } from './scan/buffers.js';

/** Most messages fit in these, and copying all of a ready view is quicker than making one that fits. */
const firstBytes = bytes.subarray(0, 256);
const firstFound = found.subarray(0, 2 * 48);

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * A message's tokens, as ranges of its decoded bytes. No string is made for a token. A thread has one set of them, which
 * each scan replaces: so use them at once, and run none of the caller's code (a callback, a getter) in between.
 */
class Tokens {
  count = 0;
  private byteLength = 0;
  private text = '';
  /** Whether decoding ran; if not, a byte's position is also its index in the text. */
  private decoded = false;
  private readonly origins = new Origins();

  /** The message as UTF-8, in the case in which it was written. It is readable for `PADDING` bytes past any token. */
  get bytes(): Uint8Array {
    return bytes;
  }

  get view(): DataView {
    return view;
  }

  /** One of the numbers in kinds.ts. */
  kind(index: number): number {
    return found[(index << 1) | 1] & KIND_MASK;
  }

  /** Token `index` is spelt from `bytes[start(index)]` up to `bytes[end(index)]`. */
  start(index: number): number {
    return found[index << 1];
  }

  end(index: number): number {
    return found[(index << 1) | 1] >> KIND_BITS;
  }

  /** Token `index` stands in the caller's string from `startInText(index)` up to `endInText(index)`. */
  startInText(index: number): number {
    return this.decoded ? this.origins.startOf(this.start(index), this.byteLength) : this.start(index);
  }

  endInText(index: number): number {
    return this.decoded ? this.origins.endOf(this.end(index), this.byteLength) : this.end(index);
  }

  /** The decoded spelling. This makes a string, unless the caller has its `slice` of the text, so it is for slow paths. */
  spelling(index: number, slice = this.text.slice(this.startInText(index), this.endInText(index))): string {
    if (!this.decoded || areSpelling(slice, this.start(index), this.end(index))) return slice;
    return decoder.decode(bytes.subarray(this.start(index), this.end(index)));
  }

  /** The spelling, with a face emoji as its emoticon. */
  normal(index: number, slice?: string): string {
    const spelling = this.spelling(index, slice);
    return this.kind(index) === EMOJI ? toEmoticon(spelling) : spelling;
  }

  /**
   * Copies the tokens from `first` up to `end` for a kernel: their bytes and one more, and for each token its start, then
   * its end above four bits of its kind. Returns the position that `targetBytes[0]` stands for.
   */
  copy(first: number, end: number, targetBytes: Uint8Array, targetFound: Int32Array): number {
    const last = end > first ? this.end(end - 1) : 0;
    const isShort = first === 0 && 2 * end <= firstFound.length && last < firstBytes.length;
    const from = isShort ? 0 : this.start(first);
    targetBytes.set(isShort ? firstBytes : bytes.subarray(from, last + 1));
    targetFound.set(isShort ? firstFound : found.subarray(2 * first, 2 * end));
    return from;
  }

  /** Decodes and splits the first `length` of `bytes`. */
  static read(text: string, length: number, mayBeEncoded: boolean): Tokens {
    tokens.text = text;
    tokens.decoded = mayBeEncoded;
    view.setInt32(length, 0);
    tokens.origins.clear();
    tokens.byteLength = mayBeEncoded ? decode(0, length, tokens.origins) : length;
    tokens.count = split(tokens.byteLength);
    return tokens;
  }
}

export type { Tokens };

const tokens = new Tokens();

/** @throws TypeError if `text` is no string, RangeError if it is too long. */
export function scan(text: string): Tokens {
  checkText(text);
  return scanRewritten(text);
}

/** Like `scan`, for a checked text that a user's word list has rewritten, and so may have grown past the limit. */
export function scanRewritten(text: string): Tokens {
  const length = writeUtf8(text, bytes);
  return Tokens.read(text, length, needsDecoding(text, length));
}

/** Like `scan`, for at most `MAX_TEXT_LENGTH` bytes of valid UTF-8. */
export function scanUtf8(source: DataView, start: number, end: number): Tokens {
  const length = end - start;
  let copied = 0;
  for (; copied + 4 <= length; copied += 4) view.setInt32(copied, source.getInt32(start + copied, true), true);
  for (; copied < length; copied++) bytes[copied] = source.getUint8(start + copied);
  return Tokens.read('', length, true);
}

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
