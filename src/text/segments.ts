import { DOT, EXCLAMATION, QUESTION } from './ascii.js';
import type { Scanner } from './scanner.js';

/** The most tokens that are scored as one message. A longer text is scored in segments about as long as a tweet. */
export const MAX_SEGMENT_TOKENS = 96;
const LONG_TEXT_SEGMENT_TOKENS = 40;
const SHORTEST_SEGMENT_TOKENS = 12;

export function endsSentence(tokens: Scanner, index: number): boolean {
  const byte = tokens.bytes[tokens.starts[index]];
  return byte === DOT || byte === EXCLAMATION || byte === QUESTION;
}

/** The end of the segment that starts at token `first`: a sentence's end, where one is near enough. */
export function segmentEnd(tokens: Scanner, first: number): number {
  const limit = first + LONG_TEXT_SEGMENT_TOKENS;
  if (tokens.count <= MAX_SEGMENT_TOKENS || limit + SHORTEST_SEGMENT_TOKENS > tokens.count) return tokens.count;
  for (let end = limit; end > first + SHORTEST_SEGMENT_TOKENS; end--) {
    if (endsSentence(tokens, end - 1)) return end;
  }
  return limit;
}

/** A phrase and the tokens around it that are scored with it, as indices of tokens; ends are exclusive. */
export interface PhraseWindow {
  first: number;
  end: number;
  phraseFirst: number;
  phraseEnd: number;
}

/**
 * The tokens that overlap the text from `start` up to `end`, in as much context as one segment holds.
 * Undefined if there are none, or too many for a segment.
 */
export function phraseWindow(tokens: Scanner, start: number, end: number): PhraseWindow | undefined {
  let phraseFirst = 0;
  while (phraseFirst < tokens.count && tokens.endInText(phraseFirst) <= start) phraseFirst++;
  let phraseEnd = phraseFirst;
  while (phraseEnd < tokens.count && tokens.startInText(phraseEnd) < end) phraseEnd++;
  const room = MAX_SEGMENT_TOKENS - (phraseEnd - phraseFirst);
  if (start === end || phraseEnd === phraseFirst || room < 0) return undefined;
  const first = Math.max(0, Math.min(phraseFirst - (room >> 1), tokens.count - MAX_SEGMENT_TOKENS));
  return { first, end: Math.min(tokens.count, first + MAX_SEGMENT_TOKENS), phraseFirst, phraseEnd };
}
