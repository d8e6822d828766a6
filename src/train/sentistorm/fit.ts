import { UsageError } from '../../base/errors.js';
import type { Example } from '../../base/labels.js';
import { type Parts, PartsReader } from '../../base/parts.js';
import type { FeatureRows } from '../../core/feature-row.js';
import { packLexica } from '../../lexicon/pack.js';
import type { Source } from '../../model/provenance.js';
import { Extractor } from '../../recipes/sentistorm/extractor.js';
import { scan } from '../../text/tokens.js';
import { labelsOf } from '../classes.js';
import { fitClassifier } from '../learners/index.js';
import { describeSettings, type LearnerSettings } from '../learners/options.js';
import { checkRowCount } from '../learners/rbf.js';
import { checkNames } from '../option-rules.js';
import { inStage } from '../progress.js';
import type { FittedFeatures, TrainedScorer } from '../recipe-trainer.js';
import { collectRows } from '../rows.js';
import { learnerOf, type SentistormOptions } from './options.js';
import type { Resources } from './resources.js';
import { fitVocabulary } from './vocabulary.js';

const WORDNET: Source = { name: 'WordNet 3.1', licence: 'WordNet' };
const DEFAULT_TF = 'log';

export function groupsOf({ lexica }: Resources): string[] {
  return ['tfidf', 'pos', ...lexica.map(({ name }) => name)];
}

function checkGroups(resources: Resources, without: readonly string[]): void {
  const groups = groupsOf(resources);
  checkNames(without, groups, 'without');
  if (groups.every((name) => without.includes(name))) throw new UsageError('"without" leaves no feature to learn from');
}

export function extractRows(extractor: Extractor, examples: readonly Example[]): FeatureRows {
  return collectRows(extractor.shape, examples.length, (index, row) => {
    const tokens = scan(examples[index].text);
    extractor.extract(tokens, 0, tokens.count, row);
  });
}

export async function fitFeaturesWith(
  resources: Resources,
  examples: readonly Example[],
  options: SentistormOptions,
): Promise<FittedFeatures & { parts: Parts; sources: Source[]; learner: LearnerSettings }> {
  const { without = [], tf = DEFAULT_TF } = options;
  const learner = learnerOf(examples, options);
  checkRowCount(examples.length, learner);
  checkGroups(resources, without);
  const lexica = resources.lexica.filter(({ name }) => !without.includes(name));
  const parts = {
    language: resources.language,
    tagger: resources.tagger,
    lexica: packLexica(lexica),
    countsTags: !without.includes('pos'),
    tf,
    ...(await fitVocabulary(without.includes('tfidf') ? [] : examples, resources)),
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

export async function trainScorerWith(
  resources: Resources,
  examples: readonly Example[],
  options: SentistormOptions,
): Promise<TrainedScorer> {
  const { parts, sources, rows, learner } = await inStage('features', options, () =>
    fitFeaturesWith(resources, examples, options),
  );
  const { tf = DEFAULT_TF, without = [], onProgress } = options;
  return {
    scorer: { ...parts, classifier: await fitClassifier(rows, labelsOf(examples), learner, { onProgress }) },
    sources,
    settings: { ...describeSettings(learner), tf, ...(without.length > 0 && { without: without.join(',') }) },
  };
}
