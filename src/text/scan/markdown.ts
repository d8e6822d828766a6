/**
 * Overwrites Markdown's marks with blanks as the scanner comes to them, which costs other texts nothing and moves no
 * offset. A search for a closing mark ends at the next mark of its kind, so time is linear.
 */

import {
  ASTERISK,
  BACKTICK,
  BLANK,
  CLOSE,
  CLOSE_BRACKET,
  EXCLAMATION,
  HASH,
  NEWLINE,
  OPEN,
  OPEN_BRACKET,
  SLASH,
  TILDE,
} from '../ascii.js';
import { ALPHANUMERIC, BYTE_CLASSES, byteSet, LETTER, SPACE, widthOf } from '../bytes.js';
import { writeCodePoint } from '../code-points.js';
import { bytes } from './buffers.js';
import { classAt, skipAscii, spells } from './characters.js';
import { matchEmoticon } from './match-emoticons.js';

export const STARTS_MARKDOWN = byteSet('*_~`[!#>');
const STARTS_EMPHASIS = byteSet('*_~`');
const STARTS_BLOCK = byteSet('#>*');
const ENDS_LINE = byteSet('\0\r\n');
/** By their length in UTF-8. Offsets hold only if each character gives way to one as long. */
const BLANKS = [0, BLANK, 0xa0, 0x2003, 0xe0001];
const NEGATIONS = ['no', 'not', 'never', 'nothing', 'cannot'];
const LONGEST_EMPHASIS = 3;
const DEEPEST_HEADING = 6;

/** Blanks the mark at `start`, and the one that closes it, and says whether there was one. */
export function blankMarkdown(start: number): boolean {
  const mark = bytes[start];
  if (mark === OPEN_BRACKET || mark === EXCLAMATION) return blankLink(start);
  if (bytes[start - 1] === mark || matchEmoticon(start)) return false;
  const end = runEnd(start);
  if (!startsLine(start) || !startsBlock(start, end)) return STARTS_EMPHASIS[mark] === 1 && blankEmphasis(start, end);
  bytes.fill(BLANK, start, end);
  return true;
}

function runEnd(start: number): number {
  let end = start + 1;
  while (bytes[end] === bytes[start]) end++;
  return end;
}

function startsLine(position: number): boolean {
  return position === 0 || bytes[position - 1] === NEWLINE;
}

/** `## Heading`, `> quotation`, `* item`, and the three backticks around lines of code. */
function startsBlock(start: number, end: number): boolean {
  const mark = bytes[start];
  if (mark === BACKTICK) return end - start === LONGEST_EMPHASIS && !closerOf(start, end);
  return STARTS_BLOCK[mark] === 1 && bytes[end] === BLANK && end - start <= (mark === HASH ? DEEPEST_HEADING : 1);
}

/** Where the line's next run of as many of the same marks starts, if it ends what stands before it; or else 0. */
function closerOf(start: number, end: number): number {
  for (let position = end; !ENDS_LINE[bytes[position]]; position++) {
    if (bytes[position] !== bytes[start] || bytes[position - 1] === bytes[start]) continue;
    const after = runEnd(position);
    if (after - position !== end - start) continue;
    return BYTE_CLASSES[bytes[position - 1]] & SPACE || classAt(after) & ALPHANUMERIC ? 0 : position;
  }
  return 0;
}

/** `**not**`, `_not_`, `~~not~~` and code. Single asterisks mostly mark an aside, `*sigh*`, which a negation never is. */
function blankEmphasis(start: number, end: number): boolean {
  const length = end - start;
  const opens = !(BYTE_CLASSES[bytes[start - 1]] & ALPHANUMERIC) && !(classAt(end) & SPACE);
  const fits = bytes[start] === TILDE ? length === 2 : length <= LONGEST_EMPHASIS;
  const closer = opens && fits ? closerOf(start, end) : 0;
  if (!closer) return false;
  if (length === 1 && bytes[start] === ASTERISK && !isNegation(end, closer)) return false;
  bytes.fill(BLANK, start, end).fill(BLANK, closer, closer + length);
  return true;
}

function isNegation(start: number, end: number): boolean {
  const isContraction = skipAscii(start, LETTER) === end - 2 && spells(end - 3, "n't");
  return isContraction || NEGATIONS.some((word) => word.length === end - start && spells(start, word));
}

/** `[words](address)` and `![words](address)` leave their words. */
function blankLink(start: number): boolean {
  const first = bytes[start] === EXCLAMATION ? start + 2 : start + 1;
  if (bytes[first - 1] !== OPEN_BRACKET) return false;
  let last = first;
  while (!ENDS_LINE[bytes[last]] && bytes[last] !== OPEN_BRACKET && bytes[last] !== CLOSE_BRACKET) last++;
  const end = bytes[last] === CLOSE_BRACKET && bytes[last + 1] === OPEN ? addressEnd(last + 2) : 0;
  if (!end) return false;
  bytes.fill(BLANK, start, first);
  for (let position = last; position < end;)
    position = writeCodePoint(bytes, position, BLANKS[widthOf(bytes[position])]);
  return true;
}

/** The end of the bracket that closes an address, or 0. An address has a slash, or starts with `www.`, and no space. */
function addressEnd(start: number): number {
  let isAddress = spells(start, 'www.');
  let depth = 1;
  for (let position = start; bytes[position] > BLANK && bytes[position] !== OPEN_BRACKET; position++) {
    isAddress ||= bytes[position] === SLASH;
    if (bytes[position] === OPEN) depth++;
    if (bytes[position] === CLOSE && --depth === 0) return isAddress ? position + 1 : 0;
  }
  return 0;
}
