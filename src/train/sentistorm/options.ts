import { TERM_FREQUENCIES, type TermFrequency } from '../../core/tfidf.js';
import type { LexiconSource } from '../../lexicon/read.js';
import type { Tagger } from '../../model/load-tagger.js';
import type { ModelSource } from '../../model/source.js';
import { LEARNER_RULES, type LearnerOptions } from '../learners/options.js';
import { FLAG, listOf, OBJECT, type OptionRules, oneOf, type Rule, TEXT } from '../option-rules.js';

export interface SentistormOptions extends LearnerOptions {
  /** Lexica to use beside those of the shipped model, each by its path. */
  lexica?: readonly LexiconSource[];
  /** If false, only `lexica` are used. */
  shippedLexica?: boolean;
  /** How a term's occurrences in a message are counted. The default is `'log'`. */
  tf?: TermFrequency;
  /** Groups of features to leave out: `'tfidf'`, `'pos'`, or a lexicon's name. */
  without?: readonly string[];
  /** A tagger or its file, in place of the shipped one. */
  tagger?: Tagger | ModelSource;
}

/** The result of the thesis's grid search (section 4.7.1). */
export const THESIS_LEARNER: LearnerOptions = { learner: 'rbf-svm', cost: 2 ** 9, gamma: 2 ** -11 };

const PATH_OR_OBJECT: Rule = {
  expected: 'a path or an object',
  accepts: (value) => TEXT.accepts(value) || OBJECT.accepts(value),
};

export const OPTION_RULES: OptionRules = {
  ...LEARNER_RULES,
  lexica: listOf(PATH_OR_OBJECT),
  shippedLexica: FLAG,
  tf: oneOf(TERM_FREQUENCIES),
  without: listOf(TEXT),
  tagger: PATH_OR_OBJECT,
};
