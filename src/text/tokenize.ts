import { kinds } from './buffers.js';
import { toEmoticon } from './faces.js';
import { EMOJI, TOKEN_KINDS, type TokenKind } from './kinds.js';
import { scanner } from './scanner.js';

export interface Token {
  /** The token as written: `text.slice(start, end)`. */
  text: string;
  /** UTF-16 index into the caller's string. */
  start: number;
  /** UTF-16 index into the caller's string, exclusive. */
  end: number;
  kind: TokenKind;
  /** The token with entities and escapes decoded, quotation marks straightened, and a face emoji as its emoticon. */
  normal: string;
}

/** The `normal` form of token `index`. A caller that has its slice of the text spares making it again. */
export function normalForm(index: number, slice?: string): string {
  const spelling = scanner.spelling(index, slice);
  return kinds[index] === EMOJI ? toEmoticon(spelling) : spelling;
}

/**
 * Splits a message into words, emoticons, emoji, hashtags, mentions, links, numbers and punctuation.
 * @throws TypeError if `text` is no string, RangeError if it is longer than 1 MiB.
 */
export function tokenize(text: string): Token[] {
  const { count } = scanner.scan(text);
  const tokens: Token[] = new Array(count);
  for (let index = 0; index < count; index++) {
    const start = scanner.startInText(index);
    const end = scanner.endInText(index);
    const kind = TOKEN_KINDS[kinds[index]];
    const slice = text.slice(start, end);
    const normal = normalForm(index, slice);
    tokens[index] = { text: slice, start, end, kind, normal };
  }
  return tokens;
}
