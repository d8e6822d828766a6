/** Chooses the default model's words, and learns what a spelling says of polarity. */

import { PartsReader } from '../../../src/base/parts.js';
import { Random } from '../../../src/base/random.js';
import { spellingEnd } from '../../../src/recipes/default/encoder.js';
import { FIRST_WORD_ROW } from '../../../src/recipes/default/rows.js';
import { EDGE, GRAM_COUNT, GRAM_STEPS, gramOf, slide } from '../../../src/recipes/default/spelling.js';
import { Vocabulary } from '../../../src/recipes/default/vocabulary.js';
import { HASHTAG, NUMBER } from '../../../src/text/kinds.js';
import { tokenize } from '../../../src/text/tokenize.js';
import { scan } from '../../../src/text/tokens.js';
import { packWords, WordTable } from '../../../src/text/words/word-table.js';
import { lowerAscii } from '../../../src/train/recipes/tagger/dictionary.js';
import type { Glove } from './glove.js';
import { teacherScore } from './teacher.js';
import { AFINN, EMOJI, EMOTICONS, IDENTITY_GROUPS, VADER } from './word-lists.js';

/** How often a word must occur: less often if GloVe knows it, more often if it can be read in parts. */
const LEAST_COUNT = { inGlove: 2, word: 6, compound: 12, hashtag: 25, number: 60 };
const COMMON_GLOVE_WORDS = 22_000;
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
  if (kind === NUMBER) return /^\d+\/(5|10)$/.test(word) ? LEAST_COUNT.word : LEAST_COUNT.number;
  // A hashtag that is a common word is read as that word.
  if (kind === HASHTAG) return AFINN.has(word.slice(1)) ? Number.POSITIVE_INFINITY : LEAST_COUNT.hashtag;
  if (/\w['_-]\w|([a-z])\1\1/.test(word)) return LEAST_COUNT.compound;
  return glove.vectorOf(word) ? LEAST_COUNT.inGlove : LEAST_COUNT.word;
}

/** A word's polarity from -1 to 1, before any training. */
function priorScore(word: string): number {
  const listed = VADER.get(word) ?? AFINN.get(word);
  return listed === undefined ? teacherScore(word) : (listed + (teacherScore(word) || listed)) / 2;
}

function gramsOf(word: string): number[] {
  let window = EDGE;
  return [...Buffer.from(word), EDGE].map((byte) => {
    window = slide(window, byte);
    return gramOf(window);
  });
}

/** Least squares from a word's grams to its polarity. */
function learnSpelling(words: readonly string[]): Int8Array {
  const random = new Random(1);
  const weights = new Float32Array(GRAM_COUNT);
  const examples = words
    .filter((word) => /^[a-z]{4,}$/.test(word))
    .map((word) => ({ grams: gramsOf(word), score: priorScore(word) }));
  for (let epoch = 0; epoch < SPELLING.epochs; epoch++) {
    for (const { grams, score } of random.shuffle(examples)) {
      const miss = score - grams.reduce((sum, gram) => sum + weights[gram], 0);
      for (const gram of grams) weights[gram] += SPELLING.rate * (miss - SPELLING.decay * weights[gram]);
    }
  }
  return Int8Array.from(weights, (weight) => Math.max(-127, Math.min(Math.round(weight * GRAM_STEPS), 127)));
}

export function buildVocabulary(texts: readonly string[], glove: Glove): Vocabulary {
  const counted = countWords(texts).filter(({ word, kind, count }) => count >= leastCount(word, kind, glove));
  const common = Array.from({ length: COMMON_GLOVE_WORDS }, (_, id) => glove.words.word(id)).filter((word) =>
    /^[a-z]{3,}$/.test(word),
  );
  const listed = [...AFINN.keys(), ...VADER.keys(), ...EMOTICONS.keys()].filter((word) => tokenize(word).length === 1);
  const all = [
    ...counted.map(({ word }) => word),
    "'s",
    ...EMOJI.keys(),
    ...IDENTITY_GROUPS.flat(),
    ...listed,
    ...common,
  ];
  const words = [...new Set(all.map(lowerAscii))];

  const groupOf = new Map(IDENTITY_GROUPS.flatMap((group) => group.map((word) => [word, group[0]] as const)));
  const rowOf = new Map(IDENTITY_GROUPS.map(([key], index) => [key, FIRST_WORD_ROW + index]));
  const fixedRows = FIRST_WORD_ROW + rowOf.size;
  const rows = Int32Array.from(words, (word) => {
    const key = groupOf.get(word) ?? word;
    if (!rowOf.has(key)) rowOf.set(key, FIRST_WORD_ROW + rowOf.size);
    return rowOf.get(key) as number;
  });
  const parts = {
    words: packWords(words),
    rows,
    rowCount: FIRST_WORD_ROW + rowOf.size,
    fixedRows,
    gramWeights: learnSpelling(words),
  };
  return new Vocabulary(new PartsReader(parts));
}
