/** The options of the `sentistorm` recipe, and the resources that they name. */
import type { Example } from '../../../base/labels.js';
import type { Parts } from '../../../base/parts.js';
import { TERM_FREQUENCIES, type TermFrequency } from '../../../core/tfidf.js';
import type { Lexicon } from '../../../lexicon/lexicon.js';
import { unpackLexica } from '../../../lexicon/pack.js';
import { readLexica } from '../../../lexicon/read.js';
import { LexiconTable } from '../../../lexicon/table.js';
import { loadTagger, type Tagger } from '../../../model/load-tagger.js';
import type { Source } from '../../../model/provenance.js';
import { type ModelSource, openModelFile } from '../../../model/source.js';
import { type LearnerOptions, type LearnerSettings, learnerSettings } from '../../learners/options.js';
import { type OptionRules, oneOf } from '../../option-rules.js';
import { FEATURE_RECIPE_RULES, type FeatureRecipeOptions, PATH_OR_OBJECT } from '../trainer.js';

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

/** What a SentiStorm model holds but does not learn from its examples. */
export interface Resources {
  /** What `packLanguage` made. */
  language: Parts;
  tagger: Parts;
  taggerSources: Source[];
  lexica: Lexicon[];
}

export async function readTagger(
  source?: SentistormOptions['tagger'],
): Promise<Omit<Resources, 'language' | 'lexica'>> {
  const tagger = typeof source === 'object' && 'tagTokens' in source ? source : await loadTagger(source);
  return { tagger: tagger.file.section('tagger').parts, taggerSources: tagger.info.provenance.sources };
}

/** The shipped model's resources, with the user's lexica and tagger. */
export async function readResources(options: SentistormOptions): Promise<Resources> {
  const shipped = await openModelFile('sentistorm', (file) => file.section('scorer'));
  const own = options.shippedLexica === false ? [] : unpackLexica(new LexiconTable(shipped.section('lexica')));
  return {
    language: shipped.section('language').parts,
    lexica: await readLexica([...own, ...(options.lexica ?? [])]),
    ...(await readTagger(options.tagger)),
  };
}
