import type { Part } from '../../model/result.js';
import { wordingOf } from '../digest.js';

/** How many characters are kept on each side of the part. */
const REACH = 130;
/** A few words on either side say why, and are quickly read. */
const BEST_LENGTH = 60;
const CLARITY_PER_CHARACTER = 0.0005;
const SENTENCE_BEFORE = /^.*[.!?\n]\s+(?=\S|$)/s;
const SENTENCE_AFTER = /(?<=[.!?])\s.*$/s;

/** A part of a message, among the words around it. */
export interface Quote {
  before: string;
  part: string;
  after: string;
  /** The probability of its label, less a little if it is very short or long. */
  clarity: number;
}

/** A short message is quoted whole, and of a long one the part's sentence. */
export function quoteOf(text: string, { start, end, label, probabilities }: Part): Quote {
  const isShort = text.length <= 1.5 * REACH;
  const before = isShort ? text.slice(0, start) : leadUp(text.slice(Math.max(start - REACH, 0), start), start > REACH);
  const after = isShort ? text.slice(end) : followUp(text.slice(end, end + REACH), end + REACH < text.length);
  const clarity = probabilities[label] - CLARITY_PER_CHARACTER * Math.abs(before.length + after.length - BEST_LENGTH);
  return { before, part: text.slice(start, Math.min(end, start + REACH)), after, clarity };
}

function leadUp(words: string, isCut: boolean): string {
  const sentence = words.replace(SENTENCE_BEFORE, '');
  return isCut && sentence === words ? words.replace(/^\S*/, '…') : sentence;
}

function followUp(words: string, isCut: boolean): string {
  const sentence = words.replace(SENTENCE_AFTER, '');
  return isCut && sentence === words ? words.replace(/\S*$/, '…') : sentence;
}

/** Keeps in `quotes` the `most` clearest that are no repeats, clearest first. */
export function keepClearest(quotes: Quote[], most: number, text: string, part: Part): void {
  if (quotes.length === most && part.probabilities[part.label] <= quotes[most - 1].clarity) return;
  const quote = quoteOf(text, part);
  const wording = ({ before, part, after }: Quote): string => wordingOf(before + part + after);
  if (quotes.some((other) => wording(other) === wording(quote))) return;
  // A slice keeps its whole text in memory; a clone does not.
  quotes.push(structuredClone(quote));
  quotes.sort((one, other) => other.clarity - one.clarity).splice(most);
}
