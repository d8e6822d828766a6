import { BLANK } from '../../text/ascii.js';
import { PADDING } from '../../text/bytes.js';
import { EMOJI, EMOTICON, MENTION } from '../../text/kinds.js';
import { toEmoticon } from '../../text/normalise/faces.js';
import { MAX_SEGMENT_TOKENS } from '../../text/segments.js';
import type { Tokens } from '../../text/tokens.js';
import { TokenCache } from '../../text/words/token-cache.js';
import type { WordTable } from '../../text/words/word-table.js';

/** The rest of a longer token is dropped. */
const LONGEST_TOKEN_BYTES = 32;
export const NORMAL_TEXT_CAPACITY = 1 + MAX_SEGMENT_TOKENS * (LONGEST_TOKEN_BYTES + 1) + PADDING;

const EMOJI_VARIATIONS = /\ufe0f|\p{Emoji_Modifier}/gu;
const REPEATS = /(.)\1+/g;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** In the order of their kinds, from `MENTION` on. */
const ADDRESSES = ['@user', '<url>', '<email>', '<phone>'].map((name) => encoder.encode(name));

/** A face emoji becomes its emoticon, another loses its skin tone, and `:)))` becomes `:)`. */
function normalFace(face: string): string {
  const plain = toEmoticon(face.replace(EMOJI_VARIATIONS, '') || face);
  const squeezed = plain.replace(REPEATS, '$1');
  return squeezed.length > 1 ? squeezed : plain;
}

const normalFaces = new TokenCache((tokens, index) => {
  const face = tokens.bytes.subarray(
    tokens.start(index),
    Math.min(tokens.end(index), tokens.start(index) + LONGEST_TOKEN_BYTES),
  );
  return encoder.encode(normalFace(decoder.decode(face))).subarray(0, LONGEST_TOKEN_BYTES);
});

/**
 * A message as all features read it: its tokens between single spaces, with a placeholder for each address and faces
 * in one spelling. Token `i` lies between the spaces at `spaces[i]` and `spaces[i + 1]`.
 *
 *   "@ann  Great!😀"   becomes   " @user Great ! :D "
 */
export class NormalText {
  count = 0;
  /** In bytes, both outer spaces included. */
  length = 0;
  readonly spaces = new Int32Array(MAX_SEGMENT_TOKENS + 1);
  readonly view: DataView;

  constructor(readonly bytes: Uint8Array = new Uint8Array(NORMAL_TEXT_CAPACITY)) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    bytes[0] = BLANK;
  }

  write(tokens: Tokens, first: number, end: number): this {
    const { bytes, spaces } = this;
    let position = 1;
    for (let index = first; index < end; index++) {
      const kind = tokens.kind(index);
      const start = tokens.start(index);
      const length = Math.min(tokens.end(index) - start, LONGEST_TOKEN_BYTES);
      if (kind >= MENTION) position = this.put(ADDRESSES[kind - MENTION], position);
      else if (kind !== EMOTICON && kind !== EMOJI) position = this.copy(tokens.view, start, length, position);
      else position = this.put(normalFaces.get(tokens, index), position);
      spaces[index - first + 1] = position;
      bytes[position++] = BLANK;
    }
    this.count = end - first;
    this.length = position;
    return this;
  }

  /** The id of token `index` among `words`, or -1. */
  find(words: WordTable, index: number): number {
    return words.find(this.view, this.spaces[index] + 1, this.spaces[index + 1]);
  }

  /** Like `find`, but a new word is added. */
  add(words: WordTable, index: number): number {
    return words.add(this.view, this.spaces[index] + 1, this.spaces[index + 1]);
  }

  private put(spelling: Uint8Array, position: number): number {
    for (let offset = 0; offset < spelling.length; offset++) this.bytes[position + offset] = spelling[offset];
    return position + spelling.length;
  }

  /** Twelve bytes are copied whatever the length, which spares nearly every token a loop. */
  private copy(source: DataView, start: number, length: number, position: number): number {
    const { view } = this;
    view.setInt32(position, source.getInt32(start, true), true);
    view.setInt32(position + 4, source.getInt32(start + 4, true), true);
    view.setInt32(position + 8, source.getInt32(start + 8, true), true);
    for (let offset = 12; offset < length; offset += 4) {
      view.setInt32(position + offset, source.getInt32(start + offset, true), true);
    }
    return position + length;
  }
}
