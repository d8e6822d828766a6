/** Finds the sentences of informal text, where capitals and full stops are optional. */
import { BLANK, COMMA, DOT, NEWLINE } from '../ascii.js';
import { byteSet, isUpperByte } from '../bytes.js';
import { DOTTED, ELLIPSIS, EMOJI, EMOTICON, HASHTAG, NUMBER, PUNCTUATION, WORD } from '../kinds.js';
import type { Span } from '../segments.js';
import type { Tokens } from '../tokens.js';
import {
  ABBREVIATION,
  ADVERB,
  AND,
  ARTICLE,
  AUXILIARY,
  BUT,
  COPULA,
  classOf,
  PREPOSITION,
  PRONOUN,
  QUANTIFIER,
  SUBJECT,
  TITLE,
  UNLISTED,
} from './word-classes.js';

const STOPS = byteSet('.!?');
const CLOSERS = byteSet(')]}"\'*_');
const WIDE_STOPS = /^[。！？‼⁉؟।]/;
const CARRIAGE_RETURN = 0x0d;

/** Words that seldom end a sentence, that seldom start one, and that often do. */
const LEADS_ON = ARTICLE | SUBJECT | PREPOSITION | AND | BUT;
const FOLLOWS_ON = COPULA | PREPOSITION | AND | BUT;
const OPENS = ARTICLE | QUANTIFIER | SUBJECT | PRONOUN | BUT;

/** Every token is in exactly one sentence. */
export function sentencesOf(tokens: Tokens): Span[] {
  const sentences: Span[] = [];
  for (let first = 0; first < tokens.count;) {
    const lineEnd = endOfLine(tokens, first);
    let word = nextWord(tokens, first, lineEnd);
    while (first < lineEnd) {
      let end = endOfSentence(tokens, word, lineEnd);
      word = nextWord(tokens, end, lineEnd);
      // The hashtags and links that close a line belong to its last sentence.
      if (word === lineEnd) end = lineEnd;
      sentences.push({ first, end });
      first = end;
    }
  }
  return sentences;
}

function endOfLine(tokens: Tokens, first: number): number {
  for (let next = first + 1; next < tokens.count; next++) {
    const breaks = lineBreaksBefore(tokens, next);
    if (breaks > 1 || (breaks === 1 && !isWrapped(tokens, next))) return next;
  }
  return tokens.count;
}

function lineBreaksBefore(tokens: Tokens, index: number): number {
  const { bytes } = tokens;
  let breaks = 0;
  for (let position = tokens.end(index - 1); position < tokens.start(index); position++) {
    const byte = bytes[position];
    if (byte === BLANK) continue;
    const isLoneReturn = byte === CARRIAGE_RETURN && bytes[position + 1] !== NEWLINE;
    // U+2028 and U+2029, the separators of lines and paragraphs.
    const isSeparator = byte === 0xe2 && bytes[position + 1] === 0x80 && bytes[position + 2] >> 1 === 0xa8 >> 1;
    if (byte === NEWLINE || isLoneReturn || isSeparator) breaks++;
  }
  return breaks;
}

/** Whether the line before token `next` plainly stops short, as in a mail that is wrapped at a fixed width. */
function isWrapped(tokens: Tokens, next: number): boolean {
  if (tokens.kind(next) !== WORD || isCapitalised(tokens, next)) return false;
  return markAt(tokens, next - 1) === COMMA || (classOf(tokens, next - 1) & (LEADS_ON | COPULA | AUXILIARY)) !== 0;
}

/** The first token that can make a sentence. The number of an item in a list cannot, but `10/10` can. */
function nextWord(tokens: Tokens, first: number, end: number): number {
  for (let index = first; index < end; index++) {
    const kind = tokens.kind(index);
    if (kind < HASHTAG || (kind === NUMBER && lengthOf(tokens, index) > 2)) return index;
  }
  return end;
}

function endOfSentence(tokens: Tokens, word: number, lineEnd: number): number {
  for (let index = word; index < lineEnd; index++) {
    const kind = tokens.kind(index);
    if (kind === WORD || !(kind === DOTTED || isEnding(tokens, index))) continue;
    let next = index + 1;
    while (next < lineEnd && (isEnding(tokens, next) || isCloser(tokens, next))) next++;
    if (next === lineEnd || endsSentence(tokens, index, next)) return next;
    index = next - 1;
  }
  return lineEnd;
}

/** Whether a run of stops, faces and closing marks, from `first` up to `next`, ends its sentence. */
function endsSentence(tokens: Tokens, first: number, next: number): boolean {
  if (markAt(tokens, next) === COMMA) return false;
  const last = next - 1;
  // "Never again!" she said
  if (isCloser(tokens, last)) return isCapitalised(tokens, next) && tokens.kind(first) !== DOTTED;
  if (first === last && tokens.kind(first) === DOTTED) return endsAfterAbbreviation(tokens, first, next);
  if (first === last && markAt(tokens, first) === DOT) return isFullStop(tokens, first);
  let hasFace = false;
  for (let index = first; index < next; index++) {
    if (tokens.kind(index) === PUNCTUATION && !isCloser(tokens, index)) return true;
    hasFace ||= isFace(tokens, index);
  }
  if (!hasFace) return isCapitalised(tokens, next);
  // I ❤️ NY; the pizza 🍕 was cold
  const before = classOf(tokens, first - 1);
  if (before & LEADS_ON) return false;
  return isCapitalised(tokens, next) || !(before & ADVERB || classOf(tokens, next) & FOLLOWS_ON);
}

function isFullStop(tokens: Tokens, dot: number): boolean {
  const [word, next] = [dot - 1, dot + 1];
  const isInitial = tokens.kind(word) === WORD && lengthOf(tokens, word) === 1 && isCapitalised(tokens, word);
  const wordClass = classOf(tokens, word);
  if (wordClass & (TITLE | ABBREVIATION) || (isInitial && wordClass !== SUBJECT)) {
    return endsAfterAbbreviation(tokens, word, next);
  }
  if (tokens.kind(next) === NUMBER && wordClass === QUANTIFIER && lengthOf(tokens, word) === 'no'.length) return false;
  // With no space after it: `notes.txt`, but `great.the staff`.
  return tokens.end(dot) < tokens.start(next) || isCapitalised(tokens, next) || classOf(tokens, next) !== UNLISTED;
}

/** A name may follow `Dr.`, `J.` or `U.S.`, so a capital says less there than after `etc.` or `p.m.` */
function endsAfterAbbreviation(tokens: Tokens, word: number, next: number): boolean {
  if (!isCapitalised(tokens, next)) return false;
  const wordClass = classOf(tokens, word);
  const leadsToName = wordClass === TITLE || (wordClass !== ABBREVIATION && isCapitalised(tokens, word));
  return !leadsToName || (classOf(tokens, next) & OPENS) !== 0;
}

function isEnding(tokens: Tokens, index: number): boolean {
  const mark = markAt(tokens, index);
  if (mark >= 0x80) return WIDE_STOPS.test(tokens.spelling(index));
  return STOPS[mark] === 1 || tokens.kind(index) === ELLIPSIS || isFace(tokens, index);
}

/** A quotation mark or bracket that touches the token before it. */
function isCloser(tokens: Tokens, index: number): boolean {
  return (
    CLOSERS[tokens.bytes[tokens.start(index)]] === 1 &&
    tokens.kind(index) >= PUNCTUATION &&
    tokens.end(index - 1) === tokens.start(index)
  );
}

function isFace(tokens: Tokens, index: number): boolean {
  return tokens.kind(index) === EMOJI || tokens.kind(index) === EMOTICON;
}

/** The first byte of a punctuation mark; 0 for any other token. */
export function markAt(tokens: Tokens, index: number): number {
  return tokens.kind(index) === PUNCTUATION ? tokens.bytes[tokens.start(index)] : 0;
}

function isCapitalised(tokens: Tokens, index: number): boolean {
  return isUpperByte(tokens.bytes[tokens.start(index)]);
}

function lengthOf(tokens: Tokens, index: number): number {
  return tokens.end(index) - tokens.start(index);
}
