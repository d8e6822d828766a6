/** Finds the names of places, people and things, which say nothing of sentiment. */
import { AFINN, IDENTITY_GROUPS, OPINION_WORDS, VADER } from './word-lists.js';
import { SYNSETS, TOPICS } from './wordnet.js';

/** A name is written with a capital this many times for each time without, inside a sentence. */
const CAPITALS_PER_SMALL = 4;
const LEAST_CAPITALS = 2;

export interface Names {
  places: Set<string>;
  /** With how often each occurs. WordNet's names are among them, even if they never do. */
  others: Map<string, number>;
}

function countCases(texts: readonly string[]): Map<string, { capital: number; small: number }> {
  const counts = new Map<string, { capital: number; small: number }>();
  for (const text of texts) {
    for (const [word] of text.matchAll(/(?<=\b[a-z]+,? )[A-Za-z][a-z]{2,}\b(?!')/g)) {
      const key = word.toLowerCase();
      const count = counts.get(key) ?? { capital: 0, small: 0 };
      count[word === key ? 'small' : 'capital']++;
      counts.set(key, count);
    }
  }
  return counts;
}

/** All in lower case. Days, months and feasts are not among them, nor the words of any list. */
export function findNames(texts: readonly string[]): Names {
  const counts = countCases(texts);
  const wordsOf = (synsets: typeof SYNSETS): string[] => synsets.flatMap(({ words }) => words);
  const common = new Set(wordsOf(SYNSETS));
  const times = wordsOf(SYNSETS.filter(({ topic }) => topic === TOPICS.time)).map((word) => word.toLowerCase());
  const opinions = OPINION_WORDS.map(({ text }) => text);
  const barred = new Set([...times, ...AFINN.keys(), ...VADER.keys(), ...opinions, ...IDENTITY_GROUPS.flat()]);

  const places = wordsOf(SYNSETS.filter(({ topic, isInstance }) => isInstance && topic === TOPICS.location))
    .filter((word) => /^[A-Z][a-z]{2,}$/.test(word))
    .map((word) => word.toLowerCase())
    .filter((word) => {
      const { capital = 0, small = 0 } = counts.get(word) ?? {};
      return !barred.has(word) && (common.has(word) ? capital > 2 * small : 2 * capital + 2 >= small);
    });
  const others = [...counts]
    .filter(([word, { capital, small }]) => !barred.has(word) && capital >= LEAST_CAPITALS + CAPITALS_PER_SMALL * small)
    .map(([word, { capital }]) => [word, capital] as const);
  const unseen = wordsOf(SYNSETS.filter(({ topic }) => topic === TOPICS.people))
    .filter((word) => /^[A-Z][a-z]{2,}$/.test(word))
    .map((word) => word.toLowerCase())
    .filter((word) => !barred.has(word) && !common.has(word) && !counts.get(word)?.small)
    .map((word) => [word, 0] as const);
  return { places: new Set(places), others: new Map([...unseen, ...others]) };
}
