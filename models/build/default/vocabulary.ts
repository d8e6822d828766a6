/** Chooses the default model's words, and learns what a spelling says of polarity. */

import { EDGE, FIRST_WORD_ROW, GRAM_COUNT, GRAM_STEPS, NO_GUESS_ROW } from '#generated/wasm/network';
import { Random } from '../../../src/base/random.js';
import { compileNetwork } from '../../../src/core/network.js';
import type { Vocabulary } from '../../../src/recipes/default/vocabulary.js';
import { HASHTAG, NUMBER } from '../../../src/text/kinds.js';
import { tokenize } from '../../../src/text/tokenize.js';
import { scan } from '../../../src/text/tokens.js';
import { packWords, WordTable } from '../../../src/text/words/word-table.js';
import { spellingEnd } from '../../../src/train/recipes/default/new-words.js';
import { lowerAscii } from '../../../src/train/recipes/tagger/dictionary.js';
import type { Glove } from './glove.js';
import { findNames } from './names.js';
import { AFINN, EMOJI, EMOTICONS, FIRST_NAMES, IDENTITY_GROUPS, OPINION_WORDS, VADER } from './word-lists.js';
import type { WordOdds } from './word-odds.js';

/** How often a word must occur: less often if GloVe knows it, more often if it can be read in parts. */
const LEAST_COUNT = { inGlove: 3, word: 6, compound: 12, hashtag: 25, number: 60 };
/** GloVe's most frequent words are known. Rarer ones, and WordNet's, are if they are this far from neutral. */
const GLOVE_WORDS = { common: 12_000, polar: 50_000 };
const POLAR_SCORE = 0.5;
/** A rarer name is left out of the vocabulary: as an unknown name it is read alike. */
const LEAST_NAME_COUNT = 5;
/** Names that are more frequent keep a vector of their own, since tweets do judge the famous. */
const FAMOUS_COUNT = 40;
/** A made-up sentence's word is known if it occurs this often. */
const LEAST_MADE_UP = 12;
const SPELLING = { epochs: 6, rate: 0.02, decay: 0.1 };

function countWords(texts: readonly string[]): { word: string; kind: number; count: number }[] {
  const table = new WordTable({ ignoreCase: true });
  const entries: { word: string; kind: number; count: number }[] = [];
  for (const text of texts) {
    const tokens = scan(text);
    for (let index = 0; index < tokens.count; index++) {
      if (tokens.kind(index) > NUMBER) continue;
      const id = table.add(tokens.view, tokens.start(index), spellingEnd(tokens, index));
      entries[id] ??= { word: lowerAscii(table.word(id)), kind: tokens.kind(index), count: 0 };
      entries[id].count++;
    }
  }
  return entries.sort((left, right) => right.count - left.count);
}

function leastCount(word: string, kind: number, glove: Glove): number {
  if (kind === NUMBER) return LEAST_COUNT.number;
  // A hashtag that is a common word is read as that word.
  if (kind === HASHTAG) return AFINN.has(word.slice(1)) ? Number.POSITIVE_INFINITY : LEAST_COUNT.hashtag;
  if (/\w['_-]\w|([a-z])\1\1/.test(word)) return LEAST_COUNT.compound;
  return glove.vectorOf(word) ? LEAST_COUNT.inGlove : LEAST_COUNT.word;
}

const { gramOf, slide } = (await compileNetwork()).instantiate({}).exports;

function gramsOf(word: string): number[] {
  let window = EDGE;
  return [...Buffer.from(word), EDGE].map((byte) => {
    window = slide(window, byte);
    return gramOf(window);
  });
}

/** Least squares from a word's grams to its polarity. */
function learnSpelling(words: readonly string[], wordOdds: WordOdds): Int8Array {
  const random = new Random(1);
  const weights = new Float32Array(GRAM_COUNT);
  const examples = words
    .filter((word) => /^[a-z]{4,}$/.test(word))
    .map((word) => ({ grams: gramsOf(word), score: wordOdds.score(word) }));
  for (let epoch = 0; epoch < SPELLING.epochs; epoch++) {
    for (const { grams, score } of random.shuffle(examples)) {
      const miss = score - grams.reduce((sum, gram) => sum + weights[gram], 0);
      for (const gram of grams) weights[gram] += SPELLING.rate * (miss - SPELLING.decay * weights[gram]);
    }
  }
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(Math.round(weight * GRAM_STEPS), 127)));
}

/** The most frequent first. */
function chooseWords(texts: readonly string[], madeUp: readonly string[], glove: Glove, wordOdds: WordOdds): string[] {
  const counted = countWords(texts).filter(({ word, kind, count }) => count >= leastCount(word, kind, glove));
  const inTemplates = countWords(madeUp).filter(({ count }) => count >= LEAST_MADE_UP);
  const inGlove = Array.from({ length: GLOVE_WORDS.polar }, (_, id) => glove.words.word(id)).filter((word) =>
    /^[a-z]{3,}$/.test(word),
  );
  const polar = [...inGlove, ...wordOdds.dictionary].filter((word) => Math.abs(wordOdds.score(word)) >= POLAR_SCORE);
  const listed = [...AFINN.keys(), ...VADER.keys(), ...EMOTICONS.keys(), ...OPINION_WORDS.map(({ text }) => text)];
  return [
    ...[...counted, ...inTemplates].map(({ word }) => word),
    "'s",
    ...EMOJI.keys(),
    ...IDENTITY_GROUPS.flat(),
    ...listed.filter((word) => tokenize(word).length === 1),
    ...inGlove.slice(0, GLOVE_WORDS.common),
    ...polar,
  ].map(lowerAscii);
}

/** The words of each identity group share a row. Names and places have that of an unknown name. */
export function buildVocabulary(
  texts: readonly string[],
  madeUp: readonly string[],
  glove: Glove,
  wordOdds: WordOdds,
): Vocabulary {
  const { places, others } = findNames(texts);
  const chosen = chooseWords(texts, madeUp, glove, wordOdds).filter(
    (word) => (others.get(word) ?? Infinity) >= LEAST_NAME_COUNT,
  );
  const words = [...new Set([...chosen, ...FIRST_NAMES, ...places])];
  const rowOf = new Map<string, number>();
  for (const place of places) rowOf.set(place, NO_GUESS_ROW);
  for (const [name, count] of others) if (count < FAMOUS_COUNT) rowOf.set(name, NO_GUESS_ROW);
  for (const name of FIRST_NAMES) rowOf.set(name, NO_GUESS_ROW);
  for (const [index, group] of IDENTITY_GROUPS.entries())
    for (const word of group) rowOf.set(word, FIRST_WORD_ROW + index);

  const fixedRows = FIRST_WORD_ROW + IDENTITY_GROUPS.length;
  let rowCount = fixedRows;
  const rows = Int32Array.from(words, (word) => rowOf.get(word) ?? rowCount++);
  const gramWeights = learnSpelling(words, wordOdds);
  return { words: packWords(words), rows, rowCount, fixedRows, gramWeights };
}

/** The words whose rows are their own. */
export function freeWords({ words, rows, fixedRows }: Vocabulary): string[] {
  const table = WordTable.unpack(words);
  return [...rows].flatMap((row, id) => (row >= fixedRows ? [table.word(id)] : []));
}
