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

/** The `normal` form of token `index`. */
export function normalForm(index: number): string {
  return kinds[index] === EMOJI ? toEmoticon(scanner.spelling(index)) : scanner.spelling(index);
}

/**
 * Splits a message into words, emoticons, emoji, hashtags, mentions, links, numbers and punctuation.
 * @throws TypeError if `text` is no string, RangeError if it is longer than 1 MiB.
 */
export function tokenize(text: string): Token[] {
  scanner.scan(text);
  const tokens: Token[] = [];
  for (let index = 0; index < scanner.count; index++) {
    const start = scanner.startInText(index);
    const end = scanner.endInText(index);
    const kind = TOKEN_KINDS[kinds[index]];
    tokens.push({ text: text.slice(start, end), start, end, kind, normal: normalForm(index) });
  }
  return tokens;
}
