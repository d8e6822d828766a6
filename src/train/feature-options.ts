import type { LexiconSource } from '../lexicon/read.js';
import { LEARNER_RULES, type LearnerOptions } from './learners/options.js';
import { FLAG, listOf, OBJECT, type OptionRules, type Rule, TEXT } from './option-rules.js';
import type { ProgressOptions } from './progress.js';

/** The options that `sentistorm` and `sentiklue` share. */
export interface FeatureRecipeOptions extends LearnerOptions, ProgressOptions {
  /** Sentiment lexica to use beside the shipped model's, each by its path. */
  lexica?: readonly LexiconSource[];
  /** With `false`, the shipped model's lexica are left out. `sentiklue` keeps its emoticons. */
  shippedLexica?: boolean;
  /** Groups of features to leave out, such as `'tfidf'`, `'negation'` or a lexicon's name. */
  without?: readonly string[];
}

export const PATH_OR_OBJECT: Rule = {
  expected: 'a path or an object',
  accepts: (value) => TEXT.accepts(value) || OBJECT.accepts(value),
};

export const FEATURE_RECIPE_RULES: OptionRules = {
  ...LEARNER_RULES,
  lexica: listOf(PATH_OR_OBJECT),
  shippedLexica: FLAG,
  without: listOf(TEXT),
};
