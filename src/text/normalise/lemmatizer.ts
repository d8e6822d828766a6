import type { Parts, PartsReader } from '../../base/parts.js';
import { packWordMap, WordMap } from '../words/word-map.js';
import { packWords, WordTable } from '../words/word-table.js';

/** WordNet's parts of speech: noun, verb, adjective, adverb. */
export const WORD_CLASSES = ['n', 'v', 'a', 'r'] as const;
export type WordClass = (typeof WORD_CLASSES)[number];

/** WordNet's rules of detachment: an ending, and what takes its place. */
const RULES: Record<WordClass, (readonly [string, string])[]> = {
  n: [
    ['s', ''],
    ['ses', 's'],
    ['xes', 'x'],
    ['zes', 'z'],
    ['ches', 'ch'],
    ['shes', 'sh'],
    ['men', 'man'],
    ['ies', 'y'],
  ],
  v: [
    ['s', ''],
    ['ies', 'y'],
    ['es', ''],
    ['ed', 'e'],
    ['ed', ''],
    ['ing', 'e'],
    ['ing', ''],
  ],
  a: [
    ['er', 'e'],
    ['est', 'e'],
    ['er', ''],
    ['est', ''],
  ],
  r: [],
};
const SHORTEST_LEMMA = 2;

/** What a dictionary says of each part of speech: its lemmas, and the lemmas of its irregular forms. */
export type Dictionary = Record<WordClass, { lemmas: Iterable<string>; exceptions: ReadonlyMap<string, string> }>;

function bitOf(wordClass: WordClass): number {
  return 1 << WORD_CLASSES.indexOf(wordClass);
}

export function packDictionary(dictionary: Dictionary): Parts {
  const classes = new Map<string, number>();
  const exceptions = new Map<string, string>();
  for (const wordClass of WORD_CLASSES) {
    for (const lemma of dictionary[wordClass].lemmas) classes.set(lemma, (classes.get(lemma) ?? 0) | bitOf(wordClass));
    for (const [form, lemma] of dictionary[wordClass].exceptions) exceptions.set(wordClass + form, lemma);
  }
  // Words of the same classes stand together, so that their class bits compress to nearly nothing.
  const entries = [...classes].sort(([a, aBits], [b, bBits]) => aBits - bBits || (a < b ? -1 : 1));
  return {
    lemmas: packWords(entries.map(([lemma]) => lemma)),
    classes: Uint8Array.from(entries, ([, bits]) => bits),
    exceptions: packWordMap(exceptions),
  };
}

/** Finds the lemmas of lower-case words as WordNet's Morphy does: an exception, the word itself, or else a rule. */
export class Lemmatizer {
  private readonly lemmas: WordTable;
  private readonly classes: Uint8Array;
  /** By the class's letter and the form: `vwent` gives `go`. */
  private readonly exceptions: WordMap;

  constructor(parts: PartsReader) {
    this.lemmas = WordTable.unpack(parts.array('lemmas', Uint8Array));
    this.classes = parts.array('classes', Uint8Array, this.lemmas.size);
    this.exceptions = new WordMap(parts.section('exceptions'));
  }

  /** The lemma of `word` as this part of speech, or undefined if it is no form of one. */
  lemma(word: string, wordClass: WordClass): string | undefined {
    const irregular = this.exceptions.get(wordClass + word);
    if (irregular !== undefined) return irregular;
    if (this.isLemma(word, wordClass)) return word;
    if (word.endsWith('ss')) return undefined;
    for (const [ending, replacement] of RULES[wordClass]) {
      if (!word.endsWith(ending)) continue;
      const lemma = word.slice(0, -ending.length) + replacement;
      if (lemma.length >= SHORTEST_LEMMA && this.isLemma(lemma, wordClass)) return lemma;
    }
    return undefined;
  }

  /** The lemma of `word` as the first part of speech that it can be. */
  anyLemma(word: string): string | undefined {
    let lemma: string | undefined;
    for (const wordClass of WORD_CLASSES) lemma ??= this.lemma(word, wordClass);
    return lemma;
  }

  private isLemma(word: string, wordClass: WordClass): boolean {
    const id = this.lemmas.findWord(word);
    return id >= 0 && (this.classes[id] & bitOf(wordClass)) !== 0;
  }
}
