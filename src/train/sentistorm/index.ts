/** The trainer of the `sentistorm` recipe: a `FeatureTrainer`. */
import type { Example } from '../../base/labels.js';
import type { PartsReader } from '../../base/parts.js';
import type { FeatureRows } from '../../core/feature-row.js';
import { Extractor } from '../../recipes/sentistorm/extractor.js';
import type { FittedFeatures, TrainedScorer } from '../recipe-trainer.js';
import { extractRows, fitFeaturesWith, groupsOf, trainScorerWith } from './fit.js';
import type { SentistormOptions } from './options.js';
import { readResources } from './resources.js';

export { learnerOf, OPTION_RULES, type SentistormOptions } from './options.js';

export const LEARNS_PHRASES = false;

export async function trainScorer(examples: readonly Example[], options: SentistormOptions): Promise<TrainedScorer> {
  return trainScorerWith(await readResources(options), examples, options);
}

export async function fitFeatures(examples: readonly Example[], options: SentistormOptions): Promise<FittedFeatures> {
  return fitFeaturesWith(await readResources(options), examples, options);
}

export async function featureGroups(options: SentistormOptions): Promise<string[]> {
  return groupsOf(await readResources(options));
}

export async function extractFeatures(
  scorer: PartsReader,
  examples: readonly Example[],
): Promise<{ rows: FeatureRows; classifier: PartsReader }> {
  return { rows: extractRows(await Extractor.open(scorer), examples), classifier: scorer.section('classifier') };
}
