import type { Example } from '../base/labels.js';
import type { Parts, PartsReader } from '../base/parts.js';
import type { FeatureRows } from '../core/feature-row.js';
import type { Provenance, Source } from '../model/provenance.js';
import type { LearnerSettings } from './learners/options.js';
import type { OptionRules } from './option-rules.js';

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

/**
 * What `train/RECIPE/index.ts` exports. Options arrive checked, with `seed` set. Examples arrive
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
  /** A trained scorer's rows for `examples` (all messages or all phrases), and the classifier that reads them. */
  extractFeatures(
    scorer: PartsReader,
    examples: readonly Example[],
  ): Promise<{ rows: FeatureRows; classifier: PartsReader }>;
}
