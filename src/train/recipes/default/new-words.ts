import type { Example } from '../../../base/labels.js';
import { DIMENSIONS } from '../../../core/network.js';
import { Encoder } from '../../../recipes/default/encoder.js';
import { MOST_ROWS, type Vocabulary } from '../../../recipes/default/vocabulary.js';
import { widthOf } from '../../../text/bytes.js';
import { EMOJI, NUMBER } from '../../../text/kinds.js';
import { scan, type Tokens } from '../../../text/tokens.js';
import { WordTable } from '../../../text/words/word-table.js';
import { Frequencies, hasFewDigits, numberMessages, privacyOf } from '../frequencies.js';
import { encodeMessage } from './lessons.js';

const MOST_NEW_ROWS = 50_000;
const LONGEST_WORD = 40;

/** Where token `index` ends for the vocabulary: an emoji counts without its tone or selector. */
export function spellingEnd(tokens: Tokens, index: number): number {
  const start = tokens.start(index);
  return tokens.kind(index) === EMOJI ? start + widthOf(tokens.bytes[start]) : tokens.end(index);
}

/** The words that enough messages hold, the most frequent first. */
function frequentWords(examples: readonly Example[]): string[] {
  const words = new WordTable({ ignoreCase: true });
  const frequencies = new Frequencies(numberMessages(examples));
  for (const [place, example] of examples.entries()) {
    const tokens = scan(example.text.slice(example.start, example.end));
    for (let index = 0; index < tokens.count; index++) {
      const end = spellingEnd(tokens, index);
      if (tokens.kind(index) >= NUMBER || end - tokens.start(index) > LONGEST_WORD) continue;
      frequencies.note(words.add(tokens.view, tokens.start(index), end), place);
    }
  }
  const privacy = privacyOf();
  return frequencies
    .atLeast(1, privacy)
    .map((id) => words.word(id))
    .filter((word) => hasFewDigits(word, privacy));
}

/**
 * Gives each frequent word of the examples a row of its own, so that it can take on a meaning of its own. The row starts
 * as the one that the word was read with. A word that is read as several, such as a hashtag, stays so.
 */
export async function addNewWords(
  base: Vocabulary,
  baseVectors: Float32Array,
  examples: readonly Example[],
): Promise<{ vocabulary: Vocabulary; vectors: Float32Array }> {
  const encoder = await Encoder.open(base);
  const table = WordTable.unpack(base.words, { ignoreCase: true });
  const rows = [...base.rows];
  const sharers = new Int32Array(base.rowCount);
  for (const row of rows) sharers[row]++;

  const startingRows: number[] = [];
  const room = Math.min(MOST_NEW_ROWS, MOST_ROWS - base.rowCount);
  for (const word of frequentWords(examples)) {
    const [row, ...rest] = encodeMessage(encoder, word);
    const staysPut = table.findWord(word) >= 0 && (row < base.fixedRows || sharers[row] === 1);
    if (staysPut || rest.length !== 1 || startingRows.length === room) continue;
    rows[table.addWord(word)] = base.rowCount + startingRows.length;
    startingRows.push(row);
  }

  const rowCount = base.rowCount + startingRows.length;
  const vectors = new Float32Array(rowCount * DIMENSIONS);
  vectors.set(baseVectors);
  for (const [index, row] of startingRows.entries()) {
    vectors.copyWithin((base.rowCount + index) * DIMENSIONS, row * DIMENSIONS, (row + 1) * DIMENSIONS);
  }
  return { vocabulary: { ...base, words: table.pack(), rows: Int32Array.from(rows), rowCount }, vectors };
}
