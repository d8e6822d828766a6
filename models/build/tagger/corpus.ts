/** Counts what the dictionary needs from the unlabelled text: words, pairs of words and capitals. */

import { STAND_INS } from '../../../src/tagger/lone-word.js';
import { bytes, ends, kinds, starts, view } from '../../../src/text/buffers.js';
import { isUpperByte } from '../../../src/text/characters.js';
import { HASHTAG, NUMBER, PHONE, WORD } from '../../../src/text/kinds.js';
import { scanner } from '../../../src/text/scanner.js';
import { WordTable } from '../../../src/text/word-table.js';
import { lowerAscii } from '../../../src/train/tagger/dictionary.js';

/** Stands between two texts. */
const EDGE = '<edge>';
const ANY_HASHTAG = '<hashtag>';

export interface Corpus {
  words: string[];
  /** All texts, as places in `words`. */
  tokens: Int32Array;
  /** For each word, the number of texts that hold it. */
  textCounts: number[];
  /** For each word, how often it follows a word in lower case, and how often it then starts with a capital. */
  inside: number[];
  capitalised: number[];
}

function idOf(table: WordTable, index: number): number {
  const kind = kinds[index];
  const standIn = kind === HASHTAG ? ANY_HASHTAG : STAND_INS.get(kind);
  if (standIn) return table.addWord(standIn);
  // A single digit may be a word: 2 for "to", 4 for "for".
  if ((kind === NUMBER || kind === PHONE) && ends[index] - starts[index] > 1) {
    return table.addWord(scanner.spelling(index).replace(/\d/g, '0'));
  }
  return table.add(view, starts[index], ends[index]);
}

export function countCorpus(texts: readonly string[]): Corpus {
  const table = new WordTable({ ignoreCase: true });
  const edge = table.addWord(EDGE);
  const tokens = [edge];
  const [textCounts, lastText, inside, capitalised] = [[texts.length], [0], [0], [0]];
  texts.forEach((text, textIndex) => {
    const { count } = scanner.scan(text);
    for (let index = 0; index < count; index++) {
      const id = idOf(table, index);
      if (id === inside.length) for (const counts of [textCounts, lastText, inside, capitalised]) counts.push(0);
      // Runs such as "!!!" would only teach that a sign follows itself.
      if (id !== tokens[tokens.length - 1]) tokens.push(id);
      if (lastText[id] !== textIndex + 1) textCounts[id]++;
      lastText[id] = textIndex + 1;
      if (index === 0 || kinds[index - 1] !== WORD || isUpperByte(bytes[starts[index - 1]])) continue;
      inside[id]++;
      if (isUpperByte(bytes[starts[index]])) capitalised[id]++;
    }
    tokens.push(edge);
  });
  const words = Array.from({ length: table.size }, (_, id) => lowerAscii(table.word(id)));
  return { words, tokens: Int32Array.from(tokens), textCounts, inside, capitalised };
}
