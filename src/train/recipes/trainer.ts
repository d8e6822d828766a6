import type { Example } from '../../base/labels.js';
import type { Parts, PartsReader } from '../../base/parts.js';
import type { FeatureRows } from '../../core/feature-row.js';
import type { LexiconSource } from '../../lexicon/read.js';
import type { Provenance, Source } from '../../model/provenance.js';
import { LEARNER_RULES, type LearnerOptions, type LearnerSettings } from '../learners/options.js';
import { FLAG, listOf, OBJECT, type OptionRules, type Rule, TEXT } from '../option-rules.js';
import type { ProgressOptions } from '../progress.js';
import { PRIVACY_RULES, type PrivacyOptions } from './frequencies.js';

export interface TrainedScorer {
  scorer: Parts;
  /** The fixed resources that it drew on. The examples are added by `train`. */
  sources: Source[];
  settings: Provenance['settings'];
}

/** Features whose vocabulary, statistics and helper models were fitted on some examples and on nothing else. */
export interface FittedFeatures {
  /** A row for each phrase example, in order; if there is none, a row for each message. */
  rows: FeatureRows;
  /** The rows of unseen examples of the same kind. */
  extract(examples: readonly Example[]): FeatureRows;
}

/** A trained scorer's rows for some examples, and the classifier that reads them. */
export type ClassifierInput = { rows: FeatureRows; classifier: PartsReader };

/**
 * What `train/recipes/NAME/index.ts` exports. Options arrive checked, with `seed` set. Examples arrive
 * checked too: a message has from 1 to `MAX_SEGMENT_TOKENS` tokens, and a phrase has a `phraseWindow`.
 */
export interface RecipeTrainer<Options = object> {
  /** The recipe's options, other than `recipe`, `seed` and `from`. */
  OPTION_RULES: OptionRules;
  /** If false, a phrase example arrives as a message: its slice. */
  LEARNS_PHRASES: boolean;
  trainScorer(examples: readonly Example[], options: Options): Promise<TrainedScorer>;
}

/** A recipe that learns from feature rows, and so can be searched, ablated and exported. */
export interface FeatureTrainer<Options = object> extends RecipeTrainer<Options> {
  /** How the rows of these examples would be learned. The defaults may depend on their number. */
  learnerOf(examples: readonly Example[], options: Options): LearnerSettings;
  fitFeatures(examples: readonly Example[], options: Options): Promise<FittedFeatures>;
  /** The names that the option `without` takes, each a group of features. */
  featureGroups(options: Options, forPhrases: boolean): Promise<string[]>;
  /** The `examples` are all messages or all phrases. */
  extractFeatures(scorer: PartsReader, examples: readonly Example[]): Promise<ClassifierInput>;
}

/** The options that `sentistorm` and `sentiklue` share. */
export interface FeatureRecipeOptions extends LearnerOptions, PrivacyOptions, ProgressOptions {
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
  ...PRIVACY_RULES,
  lexica: listOf(PATH_OR_OBJECT),
  shippedLexica: FLAG,
  without: listOf(TEXT),
};
