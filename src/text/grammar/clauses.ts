/** Finds the words that speak of a target, by marks and conjunctions alone. */
import { SEMICOLON } from '../ascii.js';
import { byteSet } from '../bytes.js';
import { ELLIPSIS } from '../kinds.js';
import type { Span } from '../segments.js';
import type { Tokens } from '../tokens.js';
import { markAt } from './sentences.js';
import { AND, BUT, classOf } from './word-classes.js';

/** How strongly a token parts what is before it from what is after it. */
export const [JOINT, CONTRAST] = [1, 2];

const JOINING_MARKS = byteSet(',:-');
/** Unicode's dashes beyond ASCII. They are listed, since parsing `\p{Pd}` would slow the start. */
const DASH =
  /^[\u058a\u05be\u1400\u1806\u2010-\u2015\u2e17\u2e1a\u2e3a\u2e3b\u2e40\u2e5d\u301c\u3030\u30a0\ufe31\ufe32\ufe58\ufe63\uff0d\u{10d6e}\u{10ead}]/u;

function breakAt(tokens: Tokens, index: number): number {
  const mark = markAt(tokens, index);
  const wordClass = classOf(tokens, index);
  if (mark === SEMICOLON || wordClass === BUT) return CONTRAST;
  const isDash = mark >= 0x80 && DASH.test(tokens.spelling(index));
  return wordClass === AND || JOINING_MARKS[mark] || isDash || tokens.kind(index) === ELLIPSIS ? JOINT : 0;
}

/** `target`, widened within `sentence` up to the nearest breaks that are at least as strong as `strength`. */
export function clauseOf(tokens: Tokens, target: Span, sentence: Span, strength: number): Span {
  let { first, end } = target;
  while (first > sentence.first && breakAt(tokens, first - 1) < strength) first--;
  while (end < sentence.end && breakAt(tokens, end) < strength) end++;
  return { first, end };
}
