/** Finds the things that a sentence may judge, from the common words and the words of opinion around them. */
import { lowerByte } from '../bytes.js';
import { DOTTED, MENTION } from '../kinds.js';
import type { Span } from '../segments.js';
import type { Tokens } from '../tokens.js';
import {
  ADJECTIVE,
  ADVERB,
  AND,
  ARTICLE,
  AUXILIARY,
  BUT,
  COPULA,
  classOf,
  FEELING,
  FIRST_FREE_CLASS,
  PREPOSITION,
  PRONOUN,
  QUANTIFIER,
  SUBJECT,
  VERB,
} from './word-classes.js';

/** The classes of tokens that are in no list. What is left when the others are ruled out is taken for a noun. */
const NO_WORD = FIRST_FREE_CLASS;
const POLAR = FIRST_FREE_CLASS << 1;
const PAST = FIRST_FREE_CLASS << 2;
const NOUN = FIRST_FREE_CLASS << 3;

/** What may stand before a noun in its phrase. */
const MODIFIER = ARTICLE | QUANTIFIER | ADJECTIVE | PAST;

export interface WordJudge {
  /** Whether a token is a word of opinion by itself. */
  isPolar(index: number): boolean;
  /** Whether the user's word list says that it is none, which may make a name of common words. */
  isName(index: number): boolean;
}

export function thingsIn(tokens: Tokens, { first, end }: Span, words: WordJudge): Span[] {
  const classes = Array.from({ length: end - first }, (_, at) => guessClass(tokens, first + at, words));
  // "The support was slow": what stands between an article or a noun and its verb is a noun.
  for (let at = 1; at < classes.length; at++) {
    if (classes[at] === POLAR && classes[at - 1] & (ARTICLE | NOUN) && classes[at + 1] === COPULA) classes[at] = NOUN;
  }
  const things: Span[] = [];
  for (let from = classes.indexOf(NOUN), to = 0; from >= 0; from = classes.indexOf(NOUN, to)) {
    for (to = from + 1; classes[to] === NOUN;) to++;
    if (isJudged(classes, from, to)) things.push({ first: first + from, end: first + to });
  }
  return things;
}

/** Whether a program wrote a token: the "RT @name" of a retweet, or a placeholder such as "{link}". It is no thing. */
export function isBoilerplate(tokens: Tokens, index: number): boolean {
  const is = (at: number, spelling: string): boolean =>
    at >= 0 &&
    at < tokens.count &&
    tokens.bytes[tokens.start(at)] === spelling.charCodeAt(0) &&
    tokens.spelling(at) === spelling;
  if (tokens.kind(index) === MENTION) return is(index - 1, 'RT');
  return is(index, 'RT') || (is(index - 1, '{') && is(index + 1, '}'));
}

function guessClass(tokens: Tokens, index: number, words: WordJudge): number {
  if (words.isName(index)) return NOUN;
  const listed = classOf(tokens, index);
  if (listed) return listed;
  if (tokens.kind(index) > DOTTED || isBoilerplate(tokens, index)) return NO_WORD;
  if (words.isPolar(index)) return POLAR;
  if (endsWith(tokens, index, 'ly')) return ADVERB;
  return endsWith(tokens, index, 'ed') && !endsWith(tokens, index, 'eed') ? PAST : NOUN;
}

function endsWith(tokens: Tokens, index: number, ending: string): boolean {
  const start = tokens.end(index) - ending.length;
  if (start - tokens.start(index) < 2) return false;
  return [...ending].every((letter, at) => lowerByte(tokens.bytes[start + at]) === letter.charCodeAt(0));
}

/** Whether the nouns from `from` up to `to` are spoken of: as a subject, after a word of opinion, or in a list. */
function isJudged(classes: readonly number[], from: number, to: number): boolean {
  const nearest = (start: number, step: number, skipped: number): number => {
    let at = start;
    while (classes[at] & skipped) at += step;
    return classes[at] ?? NO_WORD;
  };
  const after = nearest(to, 1, ADVERB);
  // The one who loves the pasta is not judged, and a word before an article is a verb.
  if (after & (FEELING | ARTICLE)) return false;
  if (after === COPULA) return true;
  if (classes[from - 1] & (COPULA | AUXILIARY | ADVERB | SUBJECT | PRONOUN)) return false;
  if (after & (AUXILIARY | VERB | PAST | POLAR)) return true;
  if (nearest(from - 1, -1, MODIFIER | PREPOSITION) & (POLAR | FEELING)) return true;
  return (nearest(from - 1, -1, MODIFIER) & (NO_WORD | AND | BUT)) !== 0;
}
