/** What the scanner takes a token for. A kind's number is its place in this list; models store those numbers. */
export const TOKEN_KINDS = [
  'word',
  'slang',
  'dotted',
  'hashtag',
  'emoticon',
  'emoji',
  'punctuation',
  'ellipsis',
  'symbol',
  'number',
  'mention',
  'url',
  'email',
  'phone',
] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

export const WORD = 0;
/** Written with a slash: `w/`, `b/c`. */
export const SLANG = 1;
/** `L.O.V.E` */
export const DOTTED = 2;
export const HASHTAG = 3;
export const EMOTICON = 4;
export const EMOJI = 5;
export const PUNCTUATION = 6;
export const ELLIPSIS = 7;
export const SYMBOL = 8;
export const NUMBER = 9;
/** From here on, kinds are addresses, whose spelling says nothing of the message. */
export const MENTION = 10;
export const URL_KIND = 11;
export const EMAIL = 12;
export const PHONE = 13;
