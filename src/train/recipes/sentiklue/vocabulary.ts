/** Chooses the words, terms and bigrams that become features. */

import { UsageError } from '../../../base/errors.js';
import type { Example } from '../../../base/labels.js';
import { type Parts, PartsReader } from '../../../base/parts.js';
import { Dictionary, MOST_LISTS } from '../../../recipes/sentiklue/dictionary.js';
import { PairTable } from '../../../recipes/sentiklue/pair-table.js';
import { lowerByte } from '../../../text/bytes.js';
import { WordTable } from '../../../text/words/word-table.js';
import { Frequencies, hasFewDigits, numberMessages, type Privacy } from '../frequencies.js';
import { forEachText } from './spans.js';
import type { WordList } from './word-lists.js';

/** The paper's. It found that more of them did harm. */
const NEGATION_MARKERS =
  "not don't doesn't won't can't mustn't isn't aren't wasn't weren't couldn't shouldn't wouldn't".split(' ');

/** A chain of bigrams that each occur once would spell out a training text. */
const LEAST_BIGRAM_FREQUENCY = 2;

export function frequentWords(examples: readonly Example[], minimumFrequency: number, privacy: Privacy): string[] {
  const words = new WordTable({ ignoreCase: true });
  const frequencies = new Frequencies(numberMessages(examples));
  forEachText(examples, (text, example) => {
    for (let index = 0; index < text.count; index++) frequencies.note(text.add(words, index), example);
  });
  const spellings = new TextDecoder().decode(words.pack().map(lowerByte)).split('\n');
  return frequencies
    .atLeast(minimumFrequency, privacy)
    .map((word) => spellings[word])
    .filter((word) => hasFewDigits(word, privacy));
}

/** The parts of a `Dictionary`. Emoticons, which nothing negates, must be the last of the `lists`. */
export function packDictionary(vocabulary: readonly string[], lists: readonly WordList[], negates: boolean): Parts {
  if (lists.length > MOST_LISTS) {
    throw new UsageError(
      `the lexica and the emoticons make ${lists.length} word lists; the most is ${MOST_LISTS}: leave some out`,
    );
  }
  const markers = negates ? NEGATION_MARKERS : [];
  // In alphabetical order they compress better.
  const listed = lists.flatMap(({ positive, negative }) => positive.concat(negative)).sort();
  const words = WordTable.of([...new Set([...markers, ...vocabulary, ...listed])]);
  const memberships = new Int32Array(words.size);
  for (const [index, { positive, negative }] of lists.entries()) {
    for (const word of positive) memberships[words.findWord(word)] |= 1 << (2 * index);
    for (const word of negative) memberships[words.findWord(word)] |= 2 << (2 * index);
  }
  return {
    words: words.pack(),
    markerCount: markers.length,
    lists: lists.map(({ name, licence, kind }) => ({ name, licence, kind })),
    negatableCount: negates ? lists.filter(({ kind }) => kind !== 'emoticons').length : 0,
    memberships,
  };
}

export const EMPTY_BAG: Parts = { terms: new Int32Array(0), firsts: new Int32Array(0), seconds: new Int32Array(0) };

/** The parts of a `Bag`. */
export function packBag(
  examples: readonly Example[],
  dictionaryParts: Parts,
  minimumFrequency: number,
  hasBigrams: boolean,
  privacy: Privacy,
): Parts {
  const dictionary = new Dictionary(new PartsReader(dictionaryParts));
  const listCounts = new Float32Array(dictionary.countColumns);
  const messages = numberMessages(examples);
  const termFrequencies = new Frequencies(messages);
  const pairs = new PairTable();
  const pairFrequencies = new Frequencies(messages);
  const firsts: number[] = [];
  const seconds: number[] = [];
  forEachText(examples, (text, example) => {
    dictionary.read(text, listCounts);
    const { terms } = dictionary;
    for (let index = 0; index < text.count; index++) {
      if (terms[index] < 0) continue;
      termFrequencies.note(terms[index], example);
      if (!hasBigrams || index === 0 || terms[index - 1] < 0) continue;
      const pair = pairs.add(terms[index - 1], terms[index]);
      firsts[pair] = terms[index - 1];
      seconds[pair] = terms[index];
      pairFrequencies.note(pair, example);
    }
  });

  const terms = Int32Array.from(termFrequencies.atLeast(minimumFrequency, privacy)).sort();
  const unigrams = new Int32Array(2 * dictionary.words.size);
  for (const [unigram, term] of terms.entries()) unigrams[term] = unigram;
  const bigrams = pairFrequencies.atLeast(Math.max(minimumFrequency, LEAST_BIGRAM_FREQUENCY), privacy);
  bigrams.sort((a, b) => firsts[a] - firsts[b] || seconds[a] - seconds[b]);
  return {
    terms,
    firsts: Int32Array.from(bigrams, (pair) => unigrams[firsts[pair]]),
    seconds: Int32Array.from(bigrams, (pair) => unigrams[seconds[pair]]),
  };
}
