/** The preprocessor of the SentiStorm thesis (section 4.4): it rewrites informal tokens for the tagger. */
import type { Parts, PartsReader } from '../../base/parts.js';
import { DOTTED, EMOTICON, SLANG, WORD } from '../kinds.js';
import { packWordMap, WordMap } from '../words/word-map.js';
import { packWords, WordTable } from '../words/word-table.js';
import { type Dictionary, Lemmatizer, packDictionary } from './lemmatizer.js';

export const MOST_WORDS_PER_TOKEN = 8;

const REPEATS = /([^^])\1+|(\^\^)\^+/g;
const ELONGATION = /([a-z])\1{2,}/gi;
const MOST_RUNS_SEARCHED = 4;
/** No dictionary word is longer, even stretched as people do. */
const LONGEST_SEARCHED = 280;
/** Two dotted letters are an abbreviation, and `a.m.` is not `am`. */
const FEWEST_DOTTED_LETTERS = 3;

/** The word lists of a language. Their words are in lower case. */
export interface Language {
  slang: ReadonlyMap<string, string>;
  stopWords: readonly string[];
  dictionary: Dictionary;
}

export function packLanguage({ slang, stopWords, dictionary }: Language): Parts {
  return { slang: packWordMap(slang), stopWords: packWords(stopWords), dictionary: packDictionary(dictionary) };
}

/** The spellings of `word` with each of its `runs` elongations cut to two letters or one, from all two to all one. */
function shortenings(word: string, runs: number): string[] {
  return Array.from({ length: 2 ** runs }, (_, singles) => {
    let run = 0;
    return word.replace(ELONGATION, (letters) => letters.slice(0, (singles >> run++) & 1 ? 1 : 2));
  });
}

export class Preprocessor {
  readonly lemmatizer: Lemmatizer;
  private readonly slang: WordMap;
  private readonly stopWords: WordTable;

  /** Reads what `packLanguage` made. */
  constructor(parts: PartsReader) {
    this.lemmatizer = new Lemmatizer(parts.section('dictionary'));
    this.slang = new WordMap(parts.section('slang'));
    this.stopWords = WordTable.unpack(parts.array('stopWords', Uint8Array));
  }

  /** The words, from 1 to `MOST_WORDS_PER_TOKEN`, that stand for a token of this normal form and kind. */
  rewrite(token: string, kind: number): string[] {
    if (kind === EMOTICON) return [token.replace(REPEATS, '$1$2')];
    if (kind !== WORD && kind !== SLANG && kind !== DOTTED) return [token];
    const expansion = this.expand(token);
    if (expansion) return expansion;
    const word = kind === DOTTED ? this.joinLetters(token) : this.completeGerund(this.shorten(token));
    return (word !== token && this.expand(word)) || [word];
  }

  isStopWord(lowerCase: string): boolean {
    return this.stopWords.findWord(lowerCase) >= 0;
  }

  private expand(word: string): string[] | undefined {
    return this.slang.get(word.toLowerCase())?.split(' ', MOST_WORDS_PER_TOKEN);
  }

  private isKnown(word: string): boolean {
    const lowerCase = word.toLowerCase();
    return this.isStopWord(lowerCase) || this.lemmatizer.anyLemma(lowerCase) !== undefined;
  }

  /** `L.O.V.E` becomes `LOVE`. */
  private joinLetters(token: string): string {
    const word = token.replaceAll('.', '');
    return word.length >= FEWEST_DOTTED_LETTERS && (this.isKnown(word) || this.expand(word)) ? word : token;
  }

  /** `goin` becomes `going`. */
  private completeGerund(word: string): string {
    if (!word.endsWith('in') && !word.endsWith('IN')) return word;
    const gerund = word + (word.endsWith('N') ? 'G' : 'g');
    return !this.isKnown(word) && this.isKnown(gerund) ? gerund : word;
  }

  /** `suuuper` becomes `super`, and `goooood` `good`. Slang comes first, or `lolll` would be the verb `loll`. */
  private shorten(word: string): string {
    const runs = word.match(ELONGATION)?.length;
    if (!runs || this.isKnown(word)) return word;
    const forms = runs <= MOST_RUNS_SEARCHED && word.length <= LONGEST_SEARCHED ? shortenings(word, runs) : [];
    return (
      forms.find((form) => this.expand(form)) ??
      forms.find((form) => this.isKnown(form)) ??
      word.replace(ELONGATION, '$1')
    );
  }
}
