/** The trainer of the `sentistorm` recipe: a `FeatureTrainer`. */

import { UsageError } from '../../../base/errors.js';
import type { Example } from '../../../base/labels.js';
import { type Parts, PartsReader } from '../../../base/parts.js';
import type { FeatureRows } from '../../../core/feature-row.js';
import { packLexica } from '../../../lexicon/pack.js';
import type { Source } from '../../../model/provenance.js';
import { Extractor } from '../../../recipes/sentistorm/extractor.js';
import { scan } from '../../../text/tokens.js';
import { labelsOf } from '../../examples.js';
import { fitClassifier } from '../../learners/index.js';
import { describeSettings, type LearnerSettings } from '../../learners/options.js';
import { checkRowCount } from '../../learners/rbf.js';
import { collectRows } from '../../learners/rows.js';
import { checkNames } from '../../option-rules.js';
import { inStage } from '../../progress.js';
import { privacyOf } from '../frequencies.js';
import type { ClassifierInput, FittedFeatures, TrainedScorer } from '../trainer.js';
import { learnerOf, type Resources, readResources, type SentistormOptions } from './options.js';
import { fitVocabulary } from './vocabulary.js';

export { learnerOf, OPTION_RULES, type SentistormOptions } from './options.js';

export const LEARNS_PHRASES = false;

const WORDNET: Source = { name: 'WordNet 3.1', licence: 'WordNet' };
const DEFAULT_TF = 'log';

function groupsOf({ lexica }: Resources): string[] {
  return ['tfidf', 'pos', ...lexica.map(({ name }) => name)];
}

function checkGroups(resources: Resources, without: readonly string[]): void {
  const groups = groupsOf(resources);
  checkNames(without, groups, 'without');
  if (groups.every((name) => without.includes(name))) throw new UsageError('"without" leaves no feature to learn from');
}

function extractRows(extractor: Extractor, examples: readonly Example[]): FeatureRows {
  return collectRows(extractor.shape, examples.length, (index, row) => {
    const tokens = scan(examples[index].text);
    extractor.extract(tokens, 0, tokens.count, row);
  });
}

export async function fitFeatures(
  examples: readonly Example[],
  options: SentistormOptions,
  given?: Resources,
): Promise<FittedFeatures & { parts: Parts; sources: Source[]; learner: LearnerSettings }> {
  const { without = [], tf = DEFAULT_TF } = options;
  const learner = learnerOf(examples, options);
  checkRowCount(examples.length, learner);
  const resources = given ?? (await readResources(options));
  checkGroups(resources, without);
  const lexica = resources.lexica.filter(({ name }) => !without.includes(name));
  const parts = {
    language: resources.language,
    tagger: resources.tagger,
    lexica: packLexica(lexica),
    countsTags: !without.includes('pos'),
    tf,
    ...(await fitVocabulary(without.includes('tfidf') ? [] : examples, resources, privacyOf(options))),
  };
  const extractor = await Extractor.open(new PartsReader(parts));
  return {
    parts,
    sources: [
      ...lexica.map(({ name, licence }) => ({ name: `lexicon: ${name}`, licence })),
      WORDNET,
      ...resources.taggerSources.map((source) => ({ ...source, name: `tagger: ${source.name}` })),
    ],
    rows: extractRows(extractor, examples),
    learner,
    extract: (unseen) => extractRows(extractor, unseen),
  };
}

/** `resources` stand in for the shipped model's. */
export async function trainScorer(
  examples: readonly Example[],
  options: SentistormOptions,
  resources?: Resources,
): Promise<TrainedScorer> {
  const { parts, sources, rows, learner } = await inStage('features', options, () =>
    fitFeatures(examples, options, resources),
  );
  const { tf = DEFAULT_TF, without = [], keepRareWords, onProgress } = options;
  return {
    scorer: { ...parts, classifier: await fitClassifier(rows, labelsOf(examples), learner, { onProgress }) },
    sources,
    settings: {
      ...describeSettings(learner),
      tf,
      ...(keepRareWords && { keepRareWords }),
      ...(without.length > 0 && { without: without.join(',') }),
    },
  };
}

export async function featureGroups(options: SentistormOptions): Promise<string[]> {
  return groupsOf(await readResources(options));
}

export async function extractFeatures(scorer: PartsReader, examples: readonly Example[]): Promise<ClassifierInput> {
  return { rows: extractRows(await Extractor.open(scorer), examples), classifier: scorer.section('classifier') };
}
