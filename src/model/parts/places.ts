/** Stretches of the caller's string: checking them, and leading between them and tokens. */
import { describeType } from '../../base/errors.js';
import { type Span, tokensAt } from '../../text/segments.js';
import { scanRewritten, type Tokens } from '../../text/tokens.js';
import type { Part, Place, Result } from '../result.js';
import { type Replacement, Rewriting } from '../rewriting.js';

export function checkPlace(text: string, start: number, end: number, noun: string): void {
  if (typeof start !== 'number' || typeof end !== 'number') {
    throw new TypeError(
      `a ${noun}'s start and end must be numbers, not ${describeType(start)} and ${describeType(end)}`,
    );
  }
  if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || start > end || end > text.length) {
    throw new RangeError(
      `the ${noun} from ${start} to ${end} does not lie in the text, whose length is ${text.length}`,
    );
  }
}

/** A checked copy of a caller's targets, so that reading it runs none of their code. */
export function checkTargets(text: string, targets: Iterable<Place>): Place[] {
  if (typeof targets !== 'object' || typeof targets?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`the targets must be an array of { start, end }, not ${describeType(targets)}`);
  }
  return Array.from(targets, (target) => {
    const place = { start: target?.start, end: target?.end };
    checkPlace(text, place.start, place.end, 'target');
    return place;
  });
}

export function placeOf(tokens: Tokens, { first, end }: Span): Place {
  return { start: tokens.startInText(first), end: tokens.endInText(end - 1) };
}

export function toPart(text: string, { start, end }: Place, result: Result): Part {
  const { label, score, probabilities, english } = result;
  return { text: text.slice(start, end), start, end, label, score, probabilities, english };
}

/** Scans `text` with a word list's entries replaced, and finds the tokens that each of its places has become. */
export function scanWithEntries(
  text: string,
  entries: readonly Replacement[],
  places: readonly Place[],
): { tokens: Tokens; spans: Span[] } {
  const rewriting = new Rewriting(text, entries);
  const tokens = scanRewritten(rewriting.text);
  const spans = places.map((place) => {
    const { start, end } = rewriting.placeOf(place);
    return tokensAt(tokens, start, end);
  });
  return { tokens, spans };
}
