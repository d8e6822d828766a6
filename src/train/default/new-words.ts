import { PartsReader } from '../../base/parts.js';
import { DIMENSIONS } from '../../core/network.js';
import { Encoder, MOST_ROWS_IN_TEXT, spellingEnd } from '../../recipes/default/encoder.js';
import { MOST_ROWS, Vocabulary } from '../../recipes/default/vocabulary.js';
import { NUMBER } from '../../text/kinds.js';
import { Scanner } from '../../text/scanner.js';
import { WordTable } from '../../text/word-table.js';

/** Rarer words cannot be learned, and keeping them would put private names and codes into the model. */
const LEAST_TEXTS = 3;
const MOST_NEW_WORDS = 50_000;
const LONGEST_WORD = 40;

/** The unknown words that enough texts hold, the most frequent first. */
function frequentUnknownWords(known: WordTable, texts: readonly string[]): string[] {
  const scanner = new Scanner();
  const unknown = new WordTable({ ignoreCase: true });
  const counts: number[] = [];
  const lastText: number[] = [];
  for (const [textIndex, text] of texts.entries()) {
    const { view, starts, kinds, count } = scanner.scan(text);
    for (let index = 0; index < count; index++) {
      const end = spellingEnd(scanner, index);
      if (kinds[index] >= NUMBER || end - starts[index] > LONGEST_WORD || known.find(view, starts[index], end) >= 0)
        continue;
      const id = unknown.add(view, starts[index], end);
      counts[id] = (counts[id] ?? 0) + (lastText[id] === textIndex ? 0 : 1);
      lastText[id] = textIndex;
    }
  }
  const frequent = [...counts.keys()].filter((id) => counts[id] >= LEAST_TEXTS);
  return frequent.sort((left, right) => counts[right] - counts[left]).map((id) => unknown.word(id));
}

/**
 * Adds the texts' own words to a vocabulary. Each starts from the vector that it was read with so far. A word that is
 * read as several, such as a hashtag, stays so.
 */
export function addNewWords(
  base: Vocabulary,
  baseVectors: Float32Array,
  texts: readonly string[],
): { vocabulary: Vocabulary; vectors: Float32Array } {
  const encoder = new Encoder(base);
  const scanner = new Scanner();
  const encoded = new Int32Array(MOST_ROWS_IN_TEXT);
  const table = WordTable.unpack(base.parts.words, { ignoreCase: true });
  const room = Math.min(MOST_NEW_WORDS, MOST_ROWS - base.parts.rowCount);
  const startingRows: number[] = [];
  for (const word of frequentUnknownWords(base.table, texts)) {
    if (startingRows.length === room) break;
    if (scanner.scan(word).count !== 1 || encoder.encode(scanner, 0, 1, encoded) !== 2) continue;
    table.addWord(word);
    startingRows.push(encoded[0]);
  }

  const rowCount = base.parts.rowCount + startingRows.length;
  const vectors = new Float32Array(rowCount * DIMENSIONS);
  const rows = new Int32Array(table.size);
  vectors.set(baseVectors);
  rows.set(base.parts.rows);
  for (const [index, start] of startingRows.entries()) {
    const row = base.parts.rowCount + index;
    rows[base.table.size + index] = row;
    vectors.copyWithin(row * DIMENSIONS, start * DIMENSIONS, (start + 1) * DIMENSIONS);
  }
  return {
    vocabulary: new Vocabulary(new PartsReader({ ...base.parts, words: table.pack(), rows, rowCount })),
    vectors,
  };
}
