import type { Example } from '../../../base/labels.js';
import { isPhrase } from '../../examples.js';
import { type LearnerOptions, type LearnerSettings, learnerSettings } from '../../learners/options.js';
import { integerFrom, listOf, numberFrom, OBJECT, type OptionRules } from '../../option-rules.js';
import { type Privacy, privacyOf } from '../frequencies.js';
import { FEATURE_RECIPE_RULES, type FeatureRecipeOptions } from '../trainer.js';

export interface SentiklueOptions extends FeatureRecipeOptions {
  /**
   * By a lexicon's name, how far from 0 a score must be for its word to count; each cut-off makes a list. The default
   * is the paper's for SentiWords and the NRC lexica, and any score but 0 for the others.
   */
  cutoffs?: Record<string, number[]>;
  /**
   * In how many examples a word or a bigram must occur to be a feature. By default it grows with the data, to 5. Set
   * below 3, it also lowers the number of different messages that must have a spelling.
   */
  minimumFrequency?: number;
}

export const FEATURE_GROUPS = [
  'bag-of-words',
  'bigrams',
  'negation',
  'lexica',
  'hashtag-lexica',
  'emoticons',
  'characters',
] as const;
export type FeatureGroup = (typeof FEATURE_GROUPS)[number] | 'context';

export function uses(options: SentiklueOptions, group: FeatureGroup): boolean {
  return !options.without?.includes(group);
}

const CUTOFFS = listOf(numberFrom(0, 1e6));

export const OPTION_RULES: OptionRules = {
  ...FEATURE_RECIPE_RULES,
  cutoffs: {
    expected: `an object that gives a lexicon's name ${CUTOFFS.expected}`,
    accepts: (value) => OBJECT.accepts(value) && Object.values(value as object).every(CUTOFFS.accepts),
  },
  minimumFrequency: integerFrom(1, 1e6),
};

export type Task = 'message' | 'phrase';

/** The paper's settings for its subtasks B and A. */
const PAPER: Record<Task, { learner: LearnerOptions; minimumFrequency: number }> = {
  message: {
    learner: { learner: 'maxent', penalty: 'l1', cost: 0.3, classWeights: { positive: 2, negative: 4 } },
    minimumFrequency: 5,
  },
  phrase: {
    // One marked phrase in twenty is neutral. Calibrating as if one in three were would mislabel many of the others.
    learner: { learner: 'linear-svm', penalty: 'l1', cost: 0.5, classWeights: 'none', calibration: 'temperature' },
    minimumFrequency: 2,
  },
};

/** The paper's settings are for 10,000 examples. Far fewer would be left with no words, and no weights but 0. */
const EXAMPLES_PER_OCCURRENCE = 1000;
const FEWEST_EXAMPLES_FOR_L1 = 2000;
/** With fewer, C is this over their number, which keeps the penalty's weight against the mean loss the same. */
const TOTAL_COST = 100;

export function learnerFor(task: Task, exampleCount: number, options: SentiklueOptions): LearnerSettings {
  const forFew: LearnerOptions = { learner: 'maxent', penalty: 'l2', cost: TOTAL_COST / exampleCount };
  const forSize = exampleCount < FEWEST_EXAMPLES_FOR_L1 ? forFew : {};
  return learnerSettings(options, { ...PAPER[task].learner, standardize: true, ...forSize });
}

/** The learner of the phrases if there are any, or else of the messages. */
export function learnerOf(examples: readonly Example[], options: SentiklueOptions): LearnerSettings {
  const phraseCount = examples.filter(isPhrase).length;
  return phraseCount > 0 ? learnerFor('phrase', phraseCount, options) : learnerFor('message', examples.length, options);
}

export function minimumFrequencyFor(task: Task, exampleCount: number, options: SentiklueOptions): number {
  const forSize = Math.ceil(exampleCount / EXAMPLES_PER_OCCURRENCE);
  return options.minimumFrequency ?? Math.min(forSize, PAPER[task].minimumFrequency);
}

export function privacyFor(options: SentiklueOptions): Privacy {
  return privacyOf(options, options.minimumFrequency);
}
