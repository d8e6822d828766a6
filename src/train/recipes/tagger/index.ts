import { PartsReader } from '../../../base/parts.js';
import type { MemmSettings } from '../../../core/memm-fit.js';
import { readDictionary } from '../../../core/memm-parts.js';
import { openTagger, type Tagger } from '../../../model/load-tagger.js';
import { readProvenance, type Source } from '../../../model/provenance.js';
import { openModelFile } from '../../../model/source.js';
import {
  CALLBACK,
  checkOptions,
  integerFrom,
  listOf,
  numberFrom,
  type OptionRules,
  SEED,
  TEXT,
} from '../../option-rules.js';
import { type ProgressOptions, startStage } from '../../progress.js';
import { PRIVACY_RULES, type PrivacyOptions } from '../frequencies.js';
import { parseClusters, replaceClusters } from './dictionary.js';
import { fitTagger } from './fit.js';
import { checkSentences, type TaggedSentence } from './sentences.js';

export { evaluateTagger, parseConll, type TaggedSentence, type TaggerEvaluation } from './sentences.js';

export interface TaggerTrainingOptions extends PrivacyOptions, ProgressOptions {
  /** The text of a cluster file in ARK's format, to use in place of the shipped clusters. */
  clusters?: string;
  /** The penalty on the weights' absolute values. More makes a smaller file. */
  l1?: number;
  /** The penalty on the weights' squares. */
  l2?: number;
  /** The share of a word's features that each training step leaves out. */
  dropout?: number;
  /** Passes over the sentences. */
  epochs?: number;
  seed?: number;
  /** What to record as the origin of the sentences and of `clusters`. */
  sources?: Source[];
}

/** Chosen by cross-validation on Oct27. */
export const TAGGER_DEFAULTS: MemmSettings = { l1: 0.1, l2: 1, dropout: 0.35, epochs: 24, seed: 1 };

const RULES: OptionRules = {
  clusters: { ...TEXT, expected: 'the text of a cluster file' },
  l1: numberFrom(0, 1000),
  l2: numberFrom(0, 1000),
  dropout: numberFrom(0, 0.9),
  epochs: integerFrom(1, 1000),
  seed: SEED,
  ...PRIVACY_RULES,
  onProgress: CALLBACK,
  sources: listOf({ expected: '{ name, licence }', accepts: (source) => typeof (source as Source)?.name === 'string' }),
};

/**
 * Trains a part-of-speech tagger on sentences with the 25 ARK tags. It takes its dictionary (clusters, possible tags
 * and habits of capitalisation) from the shipped tagger, and learns all weights anew.
 * @throws DataError for an unknown tag or a bad cluster file, UsageError for a bad option.
 */
export async function trainTagger(
  sentences: readonly TaggedSentence[],
  options: TaggerTrainingOptions = {},
): Promise<Tagger> {
  checkSentences(sentences);
  const given = checkOptions(options, RULES, 'the tagger');
  const { clusters, onProgress, sources = [{ name: 'tagged sentences', rows: sentences.length }], ...others } = given;
  const settings = { ...TAGGER_DEFAULTS, ...others };
  const shipped = await openModelFile('tagger', (file) => file);
  const own = readDictionary(shipped.section('tagger').section('dictionary'));
  const dictionary = clusters === undefined ? own : replaceClusters(own, parseClusters(clusters));
  // The shipped tagger's first source is its tagged corpus; the others went into its dictionary.
  const inherited = readProvenance(shipped).sources.slice(1);
  const provenance = {
    sources: [...sources, ...inherited],
    seed: settings.seed,
    settings: { ...settings, clusters: clusters === undefined ? 'shipped' : 'given' },
  };
  const tagger = await fitTagger(sentences, dictionary, settings, startStage('learning', settings.epochs, onProgress));
  return openTagger(new PartsReader({ recipe: 'tagger', provenance, tagger }));
}
