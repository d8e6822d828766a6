import { countWhile } from '../base/search.js';
import { DOT, EXCLAMATION, QUESTION } from './ascii.js';
import { EMOJI, EMOTICON } from './kinds.js';
import type { Tokens } from './tokens.js';

/** The most tokens that are scored as one message. A longer text is scored in segments about as long as a tweet. */
export const MAX_SEGMENT_TOKENS = 96;
const LONG_TEXT_SEGMENT_TOKENS = 40;
const SHORTEST_SEGMENT_TOKENS = 12;

/** The tokens from `first` up to `end`. */
export interface Span {
  first: number;
  end: number;
}

function endsSentence(tokens: Tokens, index: number): boolean {
  const byte = tokens.bytes[tokens.start(index)];
  return byte === DOT || byte === EXCLAMATION || byte === QUESTION;
}

/** The end of the segment that starts at token `first`: a sentence's end, where one is near enough. */
function segmentEnd(tokens: Tokens, first: number, last: number): number {
  const limit = first + LONG_TEXT_SEGMENT_TOKENS;
  if (limit + SHORTEST_SEGMENT_TOKENS > last) return last;
  for (let end = limit; end > first + SHORTEST_SEGMENT_TOKENS; end--) {
    if (endsSentence(tokens, end - 1)) return end;
  }
  return limit;
}

/** None for a blank text, one for a tweet, and several for a long text. */
export function segmentsOf(tokens: Tokens, from = 0, to = tokens.count): Span[] {
  const segments: Span[] = [];
  for (let first = from; first < to;) {
    const end = to - from <= MAX_SEGMENT_TOKENS ? to : segmentEnd(tokens, first, to);
    segments.push({ first, end });
    first = end;
  }
  return segments;
}

/** The runs of emoji and emoticons, none longer than a segment: all that can be read of a text in another language. */
export function facesOf(tokens: Tokens, from: number, to: number): Span[] {
  const runs: Span[] = [];
  for (let index = from; index < to; index++) {
    if (tokens.kind(index) !== EMOJI && tokens.kind(index) !== EMOTICON) continue;
    const last = runs.at(-1);
    if (last?.end === index && index - last.first < MAX_SEGMENT_TOKENS) last.end++;
    else runs.push({ first: index, end: index + 1 });
  }
  return runs;
}

/** The tokens that overlap the text from `start` up to `end`. */
export function tokensAt(tokens: Tokens, start: number, end: number): Span {
  const first = countWhile(tokens.count, (index) => tokens.endInText(index) <= start);
  let last = first;
  while (start < end && last < tokens.count && tokens.startInText(last) < end) last++;
  return { first, end: last };
}

/** A phrase and the tokens around it that are scored with it, as indices of tokens; ends are exclusive. */
export interface PhraseWindow extends Span {
  phraseFirst: number;
  phraseEnd: number;
}

/**
 * The tokens that overlap the text from `start` up to `end`, in as much context as one segment holds.
 * Undefined if there are none, or too many for a segment.
 */
export function phraseWindow(tokens: Tokens, start: number, end: number): PhraseWindow | undefined {
  const { first: phraseFirst, end: phraseEnd } = tokensAt(tokens, start, end);
  const room = MAX_SEGMENT_TOKENS - (phraseEnd - phraseFirst);
  if (phraseEnd === phraseFirst || room < 0) return undefined;
  const first = Math.max(0, Math.min(phraseFirst - (room >> 1), tokens.count - MAX_SEGMENT_TOKENS));
  return { first, end: Math.min(tokens.count, first + MAX_SEGMENT_TOKENS), phraseFirst, phraseEnd };
}
