/** What a word gives the features under its tag: a term for TF-IDF (section 4.6.1), a count (4.6.2) and scores (4.6.3). */

import type { LexiconTable, StoredLexicon } from '../../lexicon/table.js';
import { TAGS } from '../../tagger/tags.js';
import { WORD_CLASSES, type WordClass } from '../../text/normalise/lemmatizer.js';
import type { Preprocessor } from '../../text/normalise/preprocess.js';

/** For each tag, the number of the group that lists it; or the number of groups, if none does. */
function groupsOf(...groups: string[]): Uint8Array {
  return Uint8Array.from(TAGS, (tag) => [...groups, tag].findIndex((group) => group.includes(tag)));
}

/** The eight counts of section 4.6.2: nouns, verbs, adjectives, adverbs, interjections, punctuation, hashtags, emoticons. */
export const TAG_GROUPS = groupsOf('NO^SZ', 'VT', 'A', 'R', '!', ',', '#', 'E');

/**
 * A word is read in one of these roles, which decides its term and its scores: each of `WORD_CLASSES`, then an emoticon,
 * punctuation, a word that makes no term, and any other word.
 */
export const ROLES = groupsOf('NO^SZ', 'V', 'A', 'R', 'E', ',', '$G@~U');
export const EMOTICON_ROLE = WORD_CLASSES.length;
export const PUNCTUATION_ROLE = EMOTICON_ROLE + 1;
export const OTHER_ROLE = PUNCTUATION_ROLE + 2;
export const ROLE_COUNT = OTHER_ROLE + 1;

const STARTS_WITH_LETTER = /^\p{L}/u;
const HASH_OR_POSSESSIVE = /^##?(?=.)|(?<=.)'s$/g;
/** A longer run of letters is no word, and would only swell the model. */
const LONGEST_TERM = 64;

export interface Reading {
  /** The lemma and its class, as in `watch#v`; a word of no such class is its own term. */
  term?: string;
  wordClass?: WordClass;
  /** What to look for in a lexicon, best first. */
  forms: string[];
}

export function readWord(word: string, role: number, preprocessor: Preprocessor): Reading {
  if (role === PUNCTUATION_ROLE) return { forms: [] };
  if (role === EMOTICON_ROLE) return { forms: [word] };
  const lowerCase = word.toLowerCase();
  const bare = lowerCase.replace(HASH_OR_POSSESSIVE, '');
  const wordClass: WordClass | undefined = WORD_CLASSES[role];
  if (preprocessor.isStopWord(bare) || !STARTS_WITH_LETTER.test(bare) || bare.length > LONGEST_TERM) {
    return { wordClass, forms: [lowerCase] };
  }
  const { lemmatizer } = preprocessor;
  const lemma = (wordClass ? lemmatizer.lemma(bare, wordClass) : lemmatizer.anyLemma(bare)) ?? bare;
  const forms = [lowerCase];
  if (bare !== lowerCase) forms.push(bare);
  if (lemma !== bare) forms.push(lemma);
  if (wordClass) return { term: `${lemma}#${wordClass}`, wordClass, forms };
  return { term: role === OTHER_ROLE ? bare : undefined, forms };
}

/** Equation 4.8. A list whose words all have one score goes by that score's sign. */
function scale(score: number, { least, most }: StoredLexicon): number {
  const scaled = most > least ? (score - least) / (most - least) : (Math.sign(score) + 1) / 2;
  return Math.max(0, Math.min(scaled, 1));
}

/** Finds readings' scores, scaled from 0 to 1. Each lexicon gives the score of the first form that it has. */
export class ScaledScores {
  private readonly scores: Float64Array;
  private readonly found: Float64Array;

  constructor(private readonly table: LexiconTable) {
    this.scores = new Float64Array(table.lexica.length);
    this.found = new Float64Array(table.lexica.length);
  }

  /** A score or NaN for each lexicon. The array lasts until the next call. */
  of({ forms, wordClass }: Reading): Float64Array {
    const { scores, found, table } = this;
    scores.fill(Number.NaN);
    for (const form of forms) {
      if (!table.lookUp(form, found, wordClass)) continue;
      for (let index = 0; index < scores.length; index++) {
        if (Number.isNaN(scores[index])) scores[index] = scale(found[index], table.lexica[index]);
      }
    }
    return scores;
  }
}
