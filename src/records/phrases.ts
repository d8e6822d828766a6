import { type Phrase, RecordFault } from './layout.js';
import { quoted } from './quoted.js';

/**
 * Converts SemEval's positions to offsets in the text. They count the pieces of `text.split(' ')` from 0, empty ones
 * included, and `end` is inclusive.
 */
export function phraseOf(text: string, firstWord: string, lastWord: string): Phrase {
  const written = [firstWord.trim(), lastWord.trim()];
  const [first, last] = written.map((position) => (/^\d+(\.0+)?$/.test(position) ? Number(position) : Number.NaN));
  const words = text.split(' ');
  if (!(first <= last && last < words.length)) {
    const [start, end] = written.map(quoted);
    throw new RecordFault(`start ${start} and end ${end} do not mark a phrase among words 0 to ${words.length - 1}`);
  }
  const end = words.slice(0, last + 1).join(' ').length;
  return { start: end - words.slice(first, last + 1).join(' ').length, end };
}
