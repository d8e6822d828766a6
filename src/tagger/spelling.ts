import { byteSet } from '../text/characters.js';
import { decode } from '../text/decode.js';
import { EMAIL, EMOJI, MENTION, NUMBER, PHONE, URL_KIND, WORD } from '../text/kinds.js';
import { KIND_BITS, KIND_MASK, matchToken } from '../text/match.js';
import { PADDING } from '../text/scanner.js';

/** The tagger reads no further into a word, which bounds the time and the cache's memory that one word can take. */
export const LONGEST_WORD = 64;
/** Enough of a string to fill `LONGEST_WORD` bytes even if it is all entities. */
const LONGEST_STRING = 12 * LONGEST_WORD;
const MOST_BYTES_PER_UNIT = 3;
const MAY_NEED_DECODING = byteSet('&\\`');

/** All tokens of these kinds are read as one word, since how they are spelt says nothing of their tag. */
export const STAND_INS: ReadonlyMap<number, string> = new Map([
  [MENTION, '@user'],
  [URL_KIND, 'http://t.co'],
  [EMAIL, 'http://t.co'],
  [EMOJI, ':)'],
]);

/** Added to the kind of a word's first token if more follow it, as in `!!!` or `and/or`. */
const COMPOUND = 1 << KIND_BITS;

const encoder = new TextEncoder();

/** One word in decoded UTF-8, apart from any text around it. */
export class Spelling {
  readonly bytes = new Uint8Array(LONGEST_STRING * MOST_BYTES_PER_UNIT + PADDING);
  readonly view = new DataView(this.bytes.buffer);
  length = 0;
  private readonly origins = new Int32Array(this.bytes.length);

  read(word: string): this {
    const { bytes } = this;
    const length = Math.min(word.length, LONGEST_WORD);
    for (let index = 0; index < length; index++) {
      const unit = word.charCodeAt(index);
      if (unit >= 0x80 || MAY_NEED_DECODING[unit]) return this.readEncoded(word.slice(0, LONGEST_STRING));
      bytes[index] = unit;
    }
    return this.endAt(length);
  }

  copy(view: DataView, start: number, end: number): this {
    const length = Math.min(end - start, LONGEST_WORD);
    for (let offset = 0; offset < length; offset += 4)
      this.view.setInt32(offset, view.getInt32(start + offset, true), true);
    return this.endAt(length);
  }

  /** What the scanner takes the word for. Others' tokenizers make words that ours would split; those get kinds apart. */
  kind(): number {
    if (this.length === 0) return WORD | COMPOUND;
    const match = matchToken(this.bytes, 0);
    const kind = match & KIND_MASK;
    if (match >> KIND_BITS < this.length && kind !== EMOJI && kind !== URL_KIND) return kind | COMPOUND;
    return kind === PHONE ? NUMBER : kind;
  }

  private readEncoded(word: string): this {
    const { written } = encoder.encodeInto(word, this.bytes);
    this.view.setInt32(written, 0);
    return this.endAt(Math.min(decode(word, this.bytes, written, this.origins), LONGEST_WORD));
  }

  private endAt(length: number): this {
    this.length = length;
    this.view.setInt32(length, 0);
    return this;
  }
}
