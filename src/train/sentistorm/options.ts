import type { Example } from '../../base/labels.js';
import { TERM_FREQUENCIES, type TermFrequency } from '../../core/tfidf.js';
import type { Tagger } from '../../model/load-tagger.js';
import type { ModelSource } from '../../model/source.js';
import { FEATURE_RECIPE_RULES, type FeatureRecipeOptions, PATH_OR_OBJECT } from '../feature-options.js';
import { type LearnerOptions, type LearnerSettings, learnerSettings } from '../learners/options.js';
import { type OptionRules, oneOf } from '../option-rules.js';

export interface SentistormOptions extends FeatureRecipeOptions {
  /** How a term's occurrences in a message are counted. The default is `'log'`. */
  tf?: TermFrequency;
  /** A tagger or its file, in place of the shipped one. */
  tagger?: Tagger | ModelSource;
}

/** The result of the thesis's grid search (section 4.7.1). */
const THESIS_LEARNER: LearnerOptions = { learner: 'rbf-svm', cost: 2 ** 9, gamma: 2 ** -11 };

export const OPTION_RULES: OptionRules = {
  ...FEATURE_RECIPE_RULES,
  tf: oneOf(TERM_FREQUENCIES),
  tagger: PATH_OR_OBJECT,
};

export function learnerOf(_examples: readonly Example[], options: SentistormOptions): LearnerSettings {
  return learnerSettings(options, THESIS_LEARNER);
}
