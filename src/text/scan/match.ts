/** Decides what token starts at a byte, trying the kinds in the order of the SentiStorm thesis (listing 4.2). */

import {
  APOSTROPHE,
  ASTERISK,
  AT,
  COLON,
  DOLLAR,
  DOT,
  HASH,
  LOWER_S,
  LOWER_W,
  OPEN,
  PERCENT,
  PLUS,
  SLASH,
} from '../ascii.js';
import {
  ALPHANUMERIC,
  BYTE_CLASSES,
  byteSet,
  DIGIT,
  LETTER,
  lowerByte,
  MARK,
  PICTOGRAPH,
  SPACE,
  STOP,
  WORD_CHARACTER,
  widthOf,
} from '../bytes.js';
import {
  DOTTED,
  ELLIPSIS,
  EMAIL,
  EMOJI,
  EMOTICON,
  HASHTAG,
  MENTION,
  NUMBER,
  PHONE,
  PUNCTUATION,
  SLANG,
  SYMBOL,
  URL_KIND,
  WORD,
} from '../kinds.js';
import { bytes } from './buffers.js';
import { classAt, codePointAt, EMOJI_SELECTOR, skip, skipAscii, spells } from './characters.js';
import { matchEmail, matchPhone, matchUrl } from './match-addresses.js';
import { matchEmoji, matchEmoticon, matchKeycap, STARTS_EMOTICON } from './match-emoticons.js';

/** A match is one number, the token's end above its kind, so that nothing is allocated. 0 is no match. */
export const KIND_BITS = 4;
export const KIND_MASK = (1 << KIND_BITS) - 1;
/** The kind of a match that is no token: a space, or a mark with nothing to sit on. */
export const GAP = KIND_MASK;

const HORIZONTAL_ELLIPSIS = 0x2026;
const SIGNS_OF_RIGHTS = [...'©®™'].map((sign) => sign.charCodeAt(0));
const NUMBER_SEPARATORS = byteSet('.,:/-');
const NUMBER_SUFFIXES = ['st', 'nd', 'rd', 'th', 'am', 'pm', 'k', 'm'];
const JOINERS = byteSet("'-_*");
const CONTINUES_ADDRESS = byteSet('._+-@:');

function match(end: number, kind: number): number {
  return end && (end << KIND_BITS) | kind;
}

export function matchToken(start: number): number {
  const byte = bytes[start];
  if (byte === AT && BYTE_CLASSES[bytes[start + 1]] & LETTER) return beforeKeycap(matchMention(start));
  const characterClass = classAt(start);
  const next = start + widthOf(byte);
  if (characterClass & (SPACE | MARK)) return match(next, GAP);
  if (characterClass & PICTOGRAPH) return match(matchEmoji(start), EMOJI);
  const emoticon = STARTS_EMOTICON[byte] && matchEmoticon(start);
  if (emoticon) return match(emoticon, EMOTICON);
  if (characterClass & LETTER) return beforeKeycap(matchFromLetter(start));
  const keycap = matchKeycap(start);
  if (keycap) return match(keycap, EMOJI);
  if (characterClass & DIGIT) return beforeKeycap(matchFromDigit(start));
  const longer = beforeKeycap(matchFromSign(start));
  return longer >> KIND_BITS > start + 1
    ? longer
    : match(skip(next, MARK), characterClass & STOP ? PUNCTUATION : SYMBOL);
}

function matchFromLetter(start: number): number {
  const plainEnd = skipAscii(start, ALPHANUMERIC);
  return (
    matchAddress(start, plainEnd) ||
    (plainEnd === start + 1 && (match(matchSlang(start), SLANG) || match(matchDotted(start), DOTTED))) ||
    match(restOfWord(plainEnd), WORD)
  );
}

function matchFromDigit(start: number): number {
  return match(matchPhone(start), PHONE) || matchAddress(start, skipAscii(start, ALPHANUMERIC)) || matchNumber(start);
}

function matchFromSign(start: number): number {
  switch (bytes[start]) {
    case AT:
      return BYTE_CLASSES[bytes[start + 1]] & WORD_CHARACTER ? matchMention(start) : 0;
    case HASH:
      return match(matchHashtag(start), HASHTAG);
    case APOSTROPHE:
      return match(matchPossessive(start), WORD);
    case DOT:
      return match(matchEllipsis(start), ELLIPSIS);
    case DOLLAR:
      return BYTE_CLASSES[bytes[start + 1]] & DIGIT ? matchNumber(start + 1) : 0;
    case PLUS:
    case OPEN:
      return match(matchPhone(start), PHONE);
    default:
      return bytes[start] < 0x80 ? 0 : matchFromWideSign(start);
  }
}

/** `…`, and `©`, `®` or `™` with the selector that makes it an emoji. */
function matchFromWideSign(start: number): number {
  const codePoint = codePointAt(start);
  if (codePoint === HORIZONTAL_ELLIPSIS) return match(start + 3, ELLIPSIS);
  const isEmoji = SIGNS_OF_RIGHTS.includes(codePoint) && codePointAt(start + widthOf(bytes[start])) === EMOJI_SELECTOR;
  return isEmoji ? match(matchEmoji(start), EMOJI) : 0;
}

/** A token's last digit is the next token's if it stands on a key: `step1️⃣`. */
function beforeKeycap(found: number): number {
  return found && matchKeycap((found >> KIND_BITS) - 1) ? found - (1 << KIND_BITS) : found;
}

function matchMention(start: number): number {
  return match(skipAscii(start + 1, WORD_CHARACTER), MENTION);
}

function matchAddress(start: number, plainEnd: number): number {
  const separator = bytes[plainEnd];
  if (!CONTINUES_ADDRESS[separator] || BYTE_CLASSES[bytes[plainEnd + 1]] & SPACE || plainEnd === start) return 0;
  return (separator !== COLON && match(matchEmail(start), EMAIL)) || match(matchUrl(start, plainEnd), URL_KIND);
}

/** Takes in letters of any script, and the signs that join them. */
function restOfWord(position: number): number {
  let end = skip(position, ALPHANUMERIC | MARK);
  for (let next = afterJoiner(end); next; next = afterJoiner(end)) end = skip(next, ALPHANUMERIC | MARK);
  return end;
}

/** Where a word goes on after one apostrophe, hyphen or underscore, or the asterisks of `f**k`; 0 if it does not. */
function afterJoiner(position: number): number {
  if (!JOINERS[bytes[position]]) return 0;
  let next = position + 1;
  while (bytes[position] === ASTERISK && bytes[next] === ASTERISK) next++;
  const startsLink = spells(next, 'http://') || spells(next, 'https://');
  return classAt(next) & ALPHANUMERIC && !startsLink && !matchKeycap(next) ? next : 0;
}

/** The `'s` after a mention, a number or a link. */
function matchPossessive(start: number): number {
  const isAttached = start > 0 && BYTE_CLASSES[bytes[start - 1]] & WORD_CHARACTER;
  return isAttached && lowerByte(bytes[start + 1]) === LOWER_S && !(classAt(start + 2) & ALPHANUMERIC) ? start + 2 : 0;
}

/** `w/`, `w/o`, `w/out`, `b/c`, `s/o`. In `w/friends` the slang is `w/` alone. */
function matchSlang(start: number): number {
  if (bytes[start + 1] !== SLASH) return 0;
  const end = skip(start + 2, ALPHANUMERIC);
  if (end === start + 3 && BYTE_CLASSES[bytes[start + 2]] & LETTER) return end;
  if (lowerByte(bytes[start]) !== LOWER_W) return 0;
  return end === start + 'w/out'.length && spells(start, 'w/out') ? end : start + 2;
}

/** `L.O.V.E`, `a.m.` */
function matchDotted(start: number): number {
  let end = start + 1;
  while (bytes[end] === DOT && BYTE_CLASSES[bytes[end + 1]] & LETTER && !continuesWord(end + 2)) end += 2;
  if (end === start + 1) return 0;
  return bytes[end] === DOT && bytes[end + 1] !== DOT ? end + 1 : end;
}

function continuesWord(position: number): boolean {
  return (classAt(bytes[position] === APOSTROPHE ? position + 1 : position) & ALPHANUMERIC) !== 0;
}

/** `#tag`, `##tag`, `#2027goals`, but not `#1`. */
function matchHashtag(start: number): number {
  const first = bytes[start + 1] === HASH ? start + 2 : start + 1;
  const letter = skipAscii(first, DIGIT);
  if (!(classAt(letter) & LETTER)) return 0;
  return skipAscii(restOfWord(skip(letter, WORD_CHARACTER | MARK)), WORD_CHARACTER);
}

function matchEllipsis(start: number): number {
  let end = start + 1;
  while (bytes[end] === DOT) end++;
  return end > start + 1 ? end : 0;
}

/** `3`, `1,000.50`, `10:30pm`, `2nd`, `45%`. Other letters make a word (`2day`), but the thesis splits `90s`. */
function matchNumber(start: number): number {
  const firstGroupEnd = skipAscii(start, DIGIT);
  let end = firstGroupEnd;
  while (NUMBER_SEPARATORS[bytes[end]] && BYTE_CLASSES[bytes[end + 1]] & DIGIT) end = skipAscii(end + 1, DIGIT);
  if (bytes[end] === PERCENT) return match(end + 1, NUMBER);
  const suffixEnd = skipAscii(end, ALPHANUMERIC);
  const length = suffixEnd - end;
  if (length === 0 || (length === 1 && bytes[end] === LOWER_S)) return match(end, NUMBER);
  if (isNumberSuffix(end, length)) return match(suffixEnd, NUMBER);
  return end === firstGroupEnd ? match(restOfWord(end), WORD) : match(end, NUMBER);
}

function isNumberSuffix(position: number, length: number): boolean {
  return NUMBER_SUFFIXES.some((suffix) => suffix.length === length && spells(position, suffix));
}
