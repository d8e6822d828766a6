/** A stage is the features and the classifier of one task. This fits the features, and extracts rows with them. */

import { CLASS_COUNT, type Example } from '../../../base/labels.js';
import { type Parts, PartsReader } from '../../../base/parts.js';
import type { FeatureRows } from '../../../core/feature-row.js';
import { Features } from '../../../recipes/sentiklue/features.js';
import type { LearnerSettings } from '../../learners/options.js';
import { checkRowCount } from '../../learners/rbf.js';
import { collectRows } from '../../learners/rows.js';
import type { FittedFeatures } from '../trainer.js';
import { fitCharacters, isEnoughForCharacters } from './characters.js';
import { learnerFor, minimumFrequencyFor, privacyFor, type SentiklueOptions, uses } from './options.js';
import { scanExample } from './spans.js';
import { EMPTY_BAG, frequentWords, packBag, packDictionary } from './vocabulary.js';
import type { WordList } from './word-lists.js';

export interface FittedStage extends FittedFeatures {
  parts: Parts;
  features: Features;
  learner: LearnerSettings;
  minimumFrequency: number;
  /** Those that no option left out. */
  lists: WordList[];
}

/** `contexts` are the probabilities of each example's message, if the examples are phrases. */
export function extractRows(features: Features, examples: readonly Example[], contexts?: Float64Array): FeatureRows {
  return collectRows(features.shape, examples.length, (index, row) => {
    const { tokens, phraseFirst, phraseEnd } = scanExample(examples[index]);
    features.extract(tokens, phraseFirst, phraseEnd, row);
    if (contexts) features.setContext(contexts.subarray(CLASS_COUNT * index, CLASS_COUNT * (index + 1)), row);
  });
}

function chooseLists(lists: readonly WordList[], options: SentiklueOptions): WordList[] {
  const isUsed = {
    words: uses(options, 'lexica'),
    hashtags: uses(options, 'lexica') && uses(options, 'hashtag-lexica'),
    emoticons: uses(options, 'emoticons'),
  };
  return lists.filter(({ name, kind }) => isUsed[kind] && !options.without?.includes(name));
}

/** With `contexts`, the examples are phrases. */
export async function fitStage(
  examples: readonly Example[],
  lists: readonly WordList[],
  options: SentiklueOptions,
  contexts?: Float64Array,
): Promise<FittedStage> {
  const task = contexts ? 'phrase' : 'message';
  const learner = learnerFor(task, examples.length, options);
  checkRowCount(examples.length, learner);
  const minimumFrequency = minimumFrequencyFor(task, examples.length, options);
  const privacy = privacyFor(options);
  const hasBag = uses(options, 'bag-of-words');
  const vocabulary = hasBag ? frequentWords(examples, minimumFrequency, privacy) : [];
  const chosenLists = chooseLists(lists, options);
  const dictionary = packDictionary(vocabulary, chosenLists, uses(options, 'negation'));
  const hasCharacters = uses(options, 'characters') && isEnoughForCharacters(examples);
  const characters = hasCharacters ? await fitCharacters(examples, learner.seed, privacy) : undefined;
  const parts = {
    dictionary,
    bag: hasBag ? packBag(examples, dictionary, minimumFrequency, uses(options, 'bigrams'), privacy) : EMPTY_BAG,
    characters: characters?.grams,
    hasContext: task === 'phrase' && uses(options, 'context'),
  };

  const features = await Features.open(new PartsReader(parts));
  const rows = extractRows(features, examples, contexts);
  for (let index = 0; characters && index < rows.count; index++) {
    const entropies = characters.heldOutEntropies.subarray(CLASS_COUNT * index, CLASS_COUNT * (index + 1));
    rows.dense.set(entropies, rows.denseCount * index + features.entropiesAt);
  }
  const extract = (unseen: readonly Example[]): FeatureRows => extractRows(features, unseen);
  return { parts, features, rows, extract, learner, minimumFrequency, lists: chosenLists };
}
