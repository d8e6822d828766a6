/** Counts what the dictionary needs from the unlabelled text: words, pairs of words and capitals. */

import { isUpperByte } from '../../../src/text/bytes.js';
import { HASHTAG, NUMBER, PHONE, WORD } from '../../../src/text/kinds.js';
import { STAND_INS } from '../../../src/text/lone-word.js';
import { scan, type Tokens } from '../../../src/text/tokens.js';
import { WordTable } from '../../../src/text/words/word-table.js';
import { lowerAscii } from '../../../src/train/recipes/tagger/dictionary.js';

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

function idOf(table: WordTable, tokens: Tokens, index: number): number {
  const kind = tokens.kind(index);
  const standIn = kind === HASHTAG ? ANY_HASHTAG : STAND_INS.get(kind);
  if (standIn) return table.addWord(standIn);
  // A single digit may be a word: 2 for "to", 4 for "for".
  if ((kind === NUMBER || kind === PHONE) && tokens.end(index) - tokens.start(index) > 1) {
    return table.addWord(tokens.spelling(index).replace(/\d/g, '0'));
  }
  return table.add(tokens.view, tokens.start(index), tokens.end(index));
}

export function countCorpus(texts: readonly string[]): Corpus {
  const table = new WordTable({ ignoreCase: true });
  const edge = table.addWord(EDGE);
  const stream = [edge];
  const [textCounts, lastText, inside, capitalised] = [[texts.length], [0], [0], [0]];
  texts.forEach((text, textIndex) => {
    const tokens = scan(text);
    for (let index = 0; index < tokens.count; index++) {
      const id = idOf(table, tokens, index);
      if (id === inside.length) for (const counts of [textCounts, lastText, inside, capitalised]) counts.push(0);
      // Runs such as "!!!" would only teach that a sign follows itself.
      if (id !== stream[stream.length - 1]) stream.push(id);
      if (lastText[id] !== textIndex + 1) textCounts[id]++;
      lastText[id] = textIndex + 1;
      if (index === 0 || tokens.kind(index - 1) !== WORD || isUpperByte(tokens.bytes[tokens.start(index - 1)]))
        continue;
      inside[id]++;
      if (isUpperByte(tokens.bytes[tokens.start(index)])) capitalised[id]++;
    }
    stream.push(edge);
  });
  const words = Array.from({ length: table.size }, (_, id) => lowerAscii(table.word(id)));
  return { words, tokens: Int32Array.from(stream), textCounts, inside, capitalised };
}
