import { TOKEN_KINDS, type TokenKind } from './kinds.js';
import { scan } from './tokens.js';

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

/**
 * Splits a message into words, emoticons, emoji, hashtags, mentions, links, numbers and punctuation.
 * @throws TypeError if `text` is no string, RangeError if it is longer than 1 MiB.
 */
export function tokenize(text: string): Token[] {
  const tokens = scan(text);
  const list: Token[] = new Array(tokens.count);
  for (let index = 0; index < list.length; index++) {
    const start = tokens.startInText(index);
    const end = tokens.endInText(index);
    const slice = text.slice(start, end);
    list[index] = {
      text: slice,
      start,
      end,
      kind: TOKEN_KINDS[tokens.kind(index)],
      normal: tokens.normal(index, slice),
    };
  }
  return list;
}
