import { quoted, RecordFault } from './faults.js';

/** A phrase to classify, as indices into its row's text. */
export interface Phrase {
  start: number;
  end: number;
}

/**
 * Converts SemEval's positions to offsets in the text. They count the pieces of `text.split(' ')` from 0, empty ones
 * included, and `end` is inclusive.
 */
export function phraseOf(text: string, firstWord: string, lastWord: string): Phrase {
  const first = positionOf(firstWord);
  const last = positionOf(lastWord);
  let start = 0;
  for (let word = 0, at = 0; first <= last && at <= text.length; word++) {
    const space = text.indexOf(' ', at);
    const end = space < 0 ? text.length : space;
    if (word === first) start = at;
    if (word === last) return { start, end };
    at = end + 1;
  }
  const [from, to] = [firstWord.trim(), lastWord.trim()].map(quoted);
  throw new RecordFault(
    `start ${from} and end ${to} do not mark a phrase among words 0 to ${text.split(' ').length - 1}`,
  );
}

/** A target's offsets are UTF-16 indices, and `to` is exclusive. Its spelling proves that they were counted so. */
export function targetOf(text: string, from: string, to: string, spelling: string): Phrase {
  const [start, end] = [positionOf(from), positionOf(to)];
  const isInText = start < end && end <= text.length;
  if (isInText && text.slice(start, end).trim() === spelling.trim()) return { start, end };
  const found = isInText ? quoted(text.slice(start, end)) : 'no part of the text';
  throw new RecordFault(
    `from ${quoted(from)} and to ${quoted(to)} mark ${found}, not the target ${quoted(spelling)}; --no-targets scores whole messages`,
  );
}

function positionOf(cell: string): number {
  return /^\s*\d+(?:\.0+)?\s*$/.test(cell) ? Number(cell) : Number.NaN;
}
