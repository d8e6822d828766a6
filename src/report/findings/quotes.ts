import type { Part } from '../../model/result.js';
import { wordingOf } from '../digest.js';

/** How many characters are kept on each side of the part. */
const REACH = 130;
const SENTENCE_BEFORE = /^.*[.!?\n]\s+(?=\S|$)/s;
const SENTENCE_AFTER = /(?<=[.!?])\s.*$/s;

/** A part of a message, among the words around it. */
export interface Quote {
  before: string;
  part: string;
  after: string;
  /** The probability of its label. */
  strength: number;
}

/** A short message is quoted whole, and of a long one the part's sentence. */
export function quoteOf(text: string, { start, end, label, probabilities }: Part): Quote {
  const isShort = text.length <= 1.5 * REACH;
  return {
    before: isShort ? text.slice(0, start) : leadUp(text.slice(Math.max(start - REACH, 0), start), start > REACH),
    part: text.slice(start, Math.min(end, start + REACH)),
    after: isShort ? text.slice(end) : followUp(text.slice(end, end + REACH), end + REACH < text.length),
    strength: probabilities[label],
  };
}

function leadUp(words: string, isCut: boolean): string {
  const sentence = words.replace(SENTENCE_BEFORE, '');
  return isCut && sentence === words ? words.replace(/^\S*/, '…') : sentence;
}

function followUp(words: string, isCut: boolean): string {
  const sentence = words.replace(SENTENCE_AFTER, '');
  return isCut && sentence === words ? words.replace(/\S*$/, '…') : sentence;
}

/** Keeps in `quotes` the `most` strongest that are no repeats, strongest first. */
export function keepStrongest(quotes: Quote[], most: number, text: string, part: Part): void {
  if (quotes.length === most && part.probabilities[part.label] <= quotes[most - 1].strength) return;
  const quote = quoteOf(text, part);
  const wording = ({ before, part, after }: Quote): string => wordingOf(before + part + after);
  if (quotes.some((other) => wording(other) === wording(quote))) return;
  // A slice keeps its whole text in memory; a clone does not.
  quotes.push(structuredClone(quote));
  quotes.sort((one, other) => other.strength - one.strength).splice(most);
}
