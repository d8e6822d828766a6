import type { WordClass } from '../text/normalise/lemmatizer.js';

/** A sentiment lexicon with its scores as published. Words are in lower case; emoticons keep theirs. */
export interface Lexicon {
  name: string;
  licence?: string;
  /** Words, hashtags, emoticons and phrases. One that is listed several times has the mean of its scores. */
  scores: Map<string, number>;
  /** Scores of word beginnings: `abandon` for the entry `abandon*`. */
  prefixes: Map<string, number>;
  /** Scores that hold for one part of speech and differ from the word's mean, under keys such as `just#r`. */
  senses: Map<string, number>;
}

export interface Entry {
  word: string;
  score: number;
  wordClass?: WordClass;
  /** The entry stands for every word that begins so. */
  isPrefix?: boolean;
}

const SELECTORS = /\ufe0f|(?<=.)\p{Emoji_Modifier}/gu;
const SPELT_OUT = /^[#@]?[\p{L}\d][\p{L}\d' -]+$/u;

/** Emoji are written with and without a variation selector or a skin tone, and mean the same. */
export function withoutSelectors(word: string): string {
  return word.replace(SELECTORS, '');
}

/** With `keepCase`, even entries that look like words keep their case, as the emoticons `XO` and `Bc` must. */
export function createLexicon(name: string, entries: Iterable<Entry>, keepCase = false): Lexicon {
  const [words, prefixes, senses] = [new Means(), new Means(), new Means()];
  for (const { word, score, wordClass, isPrefix } of entries) {
    const key = withoutSelectors(!keepCase && SPELT_OUT.test(word) ? word.toLowerCase() : word);
    (isPrefix ? prefixes : words).add(key, score);
    if (wordClass) senses.add(`${key}#${wordClass}`, score);
  }
  const scores = words.toMap();
  const distinct = [...senses.toMap()].filter(([sense, score]) => score !== scores.get(sense.slice(0, -2)));
  return { name, scores, prefixes: prefixes.toMap(), senses: new Map(distinct) };
}

class Means {
  private readonly totals = new Map<string, { sum: number; count: number }>();

  add(key: string, score: number): void {
    const { sum, count } = this.totals.get(key) ?? { sum: 0, count: 0 };
    this.totals.set(key, { sum: sum + score, count: count + 1 });
  }

  toMap(): Map<string, number> {
    return new Map([...this.totals].map(([key, { sum, count }]) => [key, sum / count]));
  }
}
