import { LONGEST_WORD, WORD_ROW_BYTES } from '../core/memm.js';
import { AMPERSAND, BACKSLASH, BACKTICK } from '../text/ascii.js';
import { LONE_WORD_AT, LONE_WORD_BYTES, bytes as scanned, view as scannedView } from '../text/buffers.js';
import { decode } from '../text/decode.js';
import { EMAIL, EMOJI, MENTION, NUMBER, PHONE, URL_KIND, WORD } from '../text/kinds.js';
import { KIND_BITS, KIND_MASK, matchToken } from '../text/match.js';

/** All tokens of these kinds are read as one word, since how they are spelt says nothing of their tag. */
export const STAND_INS: ReadonlyMap<number, string> = new Map([
  [MENTION, '@user'],
  [URL_KIND, 'http://t.co'],
  [EMAIL, 'http://t.co'],
  [EMOJI, ':)'],
]);

/** Added to the kind of a word's first token if more follow it, as in `!!!` or `and/or`. */
const COMPOUND = 1 << KIND_BITS;
export const KIND_COUNT = 2 * COMPOUND;

/** Enough of a string to fill `LONGEST_WORD` bytes even if it is all entities. */
const LONGEST_STRING = 12 * LONGEST_WORD;

const encoder = new TextEncoder();
const loneWord = scanned.subarray(LONE_WORD_AT, LONE_WORD_AT + LONE_WORD_BYTES);

/** Writes words into the kernel's rows, decoded as the scanner decodes them, each apart from any text around it. */
export class WordRows {
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly lengths: Uint8Array,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  write(row: number, word: string): void {
    const { bytes } = this;
    const start = row * WORD_ROW_BYTES;
    const length = Math.min(word.length, LONGEST_WORD);
    let plain = true;
    for (let index = 0; index < length; index++) {
      const unit = word.charCodeAt(index);
      if (unit >= 0x80 || unit === AMPERSAND || unit === BACKSLASH || unit === BACKTICK) plain = false;
      bytes[start + index] = unit;
    }
    this.lengths[row] = length;
    if (!plain) this.writeEncoded(row, word.slice(0, LONGEST_STRING));
  }

  /** Like `write`, from UTF-8 that is already decoded. */
  copy(row: number, source: DataView, start: number, end: number): void {
    const { view } = this;
    const target = row * WORD_ROW_BYTES;
    const length = Math.min(end - start, LONGEST_WORD);
    for (let offset = 0; offset < length; offset += 8) {
      view.setInt32(target + offset, source.getInt32(start + offset, true), true);
      view.setInt32(target + offset + 4, source.getInt32(start + offset + 4, true), true);
    }
    this.lengths[row] = length;
  }

  /** What the scanner takes the word for. Other tokenizers make words that ours would split; those get kinds apart. */
  kindOf(row: number): number {
    const length = this.lengths[row];
    if (length === 0) return WORD | COMPOUND;
    const end = LONE_WORD_AT + length;
    for (let offset = 0; offset < length; offset += 4) {
      scannedView.setInt32(LONE_WORD_AT + offset, this.view.getInt32(row * WORD_ROW_BYTES + offset, true), true);
    }
    scannedView.setInt32(end, 0);
    const match = matchToken(LONE_WORD_AT);
    const kind = match & KIND_MASK;
    if (match >> KIND_BITS < end && kind !== EMOJI && kind !== URL_KIND) return kind | COMPOUND;
    return kind === PHONE ? NUMBER : kind;
  }

  /** Puts the word's stand-in in its place, if it has one, and returns the kind of what the row then holds. */
  settle(row: number): number {
    const kind = this.kindOf(row);
    const standIn = STAND_INS.get(kind);
    if (standIn === undefined) return kind;
    this.write(row, standIn);
    return this.kindOf(row);
  }

  private writeEncoded(row: number, word: string): void {
    const end = LONE_WORD_AT + encoder.encodeInto(word, loneWord).written;
    scannedView.setInt32(end, 0);
    this.copy(row, scannedView, LONE_WORD_AT, decode(LONE_WORD_AT, end));
  }
}
