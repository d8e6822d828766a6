import { DOT, EXCLAMATION, QUESTION } from './ascii.js';
import { bytes, starts } from './buffers.js';
import { scanner } from './scanner.js';

/** The most tokens that are scored as one message. A longer text is scored in segments about as long as a tweet. */
export const MAX_SEGMENT_TOKENS = 96;
const LONG_TEXT_SEGMENT_TOKENS = 40;
const SHORTEST_SEGMENT_TOKENS = 12;

function endsSentence(index: number): boolean {
  const byte = bytes[starts[index]];
  return byte === DOT || byte === EXCLAMATION || byte === QUESTION;
}

/** The end of the segment that starts at token `first`: a sentence's end, where one is near enough. */
export function segmentEnd(first: number): number {
  const limit = first + LONG_TEXT_SEGMENT_TOKENS;
  if (scanner.count <= MAX_SEGMENT_TOKENS || limit + SHORTEST_SEGMENT_TOKENS > scanner.count) return scanner.count;
  for (let end = limit; end > first + SHORTEST_SEGMENT_TOKENS; end--) {
    if (endsSentence(end - 1)) return end;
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
export function phraseWindow(start: number, end: number): PhraseWindow | undefined {
  let phraseFirst = 0;
  while (phraseFirst < scanner.count && scanner.endInText(phraseFirst) <= start) phraseFirst++;
  let phraseEnd = phraseFirst;
  while (phraseEnd < scanner.count && scanner.startInText(phraseEnd) < end) phraseEnd++;
  const room = MAX_SEGMENT_TOKENS - (phraseEnd - phraseFirst);
  if (start === end || phraseEnd === phraseFirst || room < 0) return undefined;
  const first = Math.max(0, Math.min(phraseFirst - (room >> 1), scanner.count - MAX_SEGMENT_TOKENS));
  return { first, end: Math.min(scanner.count, first + MAX_SEGMENT_TOKENS), phraseFirst, phraseEnd };
}
