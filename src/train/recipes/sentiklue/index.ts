/** Trains SentiKLUE (Evert et al. 2014) on messages, on phrases, or on both. */

import type { Example } from '../../../base/labels.js';
import type { Parts, PartsReader } from '../../../base/parts.js';
import type { Provenance, Source } from '../../../model/provenance.js';
import { Features } from '../../../recipes/sentiklue/features.js';
import { isPhrase, labelsOf } from '../../examples.js';
import { fitClassifier } from '../../learners/index.js';
import { describeSettings } from '../../learners/options.js';
import { inStage, type ProgressOptions } from '../../progress.js';
import type { ClassifierInput, FittedFeatures, TrainedScorer } from '../trainer.js';
import { holdOutContexts, openContextReader } from './context.js';
import { type SentiklueOptions, uses } from './options.js';
import { groupsOf, openResources, type Resources } from './resources.js';
import { extractRows, type FittedStage, fitStage } from './stage.js';

export { learnerOf, OPTION_RULES, type SentiklueOptions } from './options.js';

export const LEARNS_PHRASES = true;

const SHIPPED_MESSAGE_STAGE: Source = { name: 'the message classifier of the shipped sentiklue model', licence: 'MIT' };

export interface TrainedStage {
  fitted: FittedStage;
  examples: readonly Example[];
  parts: Parts;
}

export async function trainStage(
  fitted: FittedStage,
  examples: readonly Example[],
  { onProgress }: ProgressOptions = {},
): Promise<TrainedStage> {
  const classifier = await fitClassifier(fitted.rows, labelsOf(examples), fitted.learner, { onProgress });
  return { fitted, examples, parts: { features: fitted.parts, classifier } };
}

/** Undefined if all the examples are phrases. */
async function trainMessages(
  examples: readonly Example[],
  options: SentiklueOptions,
  { lists }: Resources,
): Promise<TrainedStage | undefined> {
  const messages = examples.filter((example) => !isPhrase(example));
  if (messages.length === 0) return undefined;
  return trainStage(await inStage('features', options, () => fitStage(messages, lists, options)), messages, options);
}

async function fitPhrases(
  phrases: readonly Example[],
  options: SentiklueOptions,
  resources: Resources,
  message?: TrainedStage,
): Promise<FittedStage> {
  const readContexts = await openContextReader(message?.parts ?? (resources.messageStage as Parts));
  const contexts = readContexts(phrases);
  if (message && uses(options, 'context')) await holdOutContexts(contexts, phrases, message.examples, message.fitted);
  const fitted = await fitStage(phrases, resources.lists, options, contexts);
  return { ...fitted, extract: (unseen) => extractRows(fitted.features, unseen, readContexts(unseen)) };
}

function describeStage({ fitted }: TrainedStage, prefix: string): Provenance['settings'] {
  const { learner, minimumFrequency, parts } = fitted;
  const settings = { ...describeSettings(learner), minimumFrequency, characters: parts.characters !== undefined };
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [prefix + name, value]));
}

/** The `given` resources stand in for the shipped model's. */
export async function trainScorer(
  examples: readonly Example[],
  options: SentiklueOptions,
  given?: Resources,
): Promise<TrainedScorer> {
  const resources = given ?? (await openResources(examples, options));
  const message = await trainMessages(examples, options, resources);
  const phrases = examples.filter(isPhrase);
  let phrase: TrainedStage | undefined;
  if (phrases.length > 0) {
    const fitted = await inStage('features', options, () => fitPhrases(phrases, options, resources, message));
    phrase = await trainStage(fitted, phrases, options);
  }
  const usedLists = (message ?? (phrase as TrainedStage)).fitted.lists;
  const lexica = new Map(usedLists.map(({ name, licence }) => [name, { name, licence }]));
  return {
    scorer: { message: message?.parts ?? resources.messageStage, phrase: phrase?.parts },
    sources: [...lexica.values(), ...(message ? [] : [SHIPPED_MESSAGE_STAGE])],
    settings: {
      ...(message && describeStage(message, '')),
      ...(phrase && describeStage(phrase, 'phrase.')),
      ...(options.keepRareWords && { keepRareWords: true }),
      ...(options.without?.length ? { without: options.without.join(',') } : {}),
    },
  };
}

export async function fitFeatures(examples: readonly Example[], options: SentiklueOptions): Promise<FittedFeatures> {
  const resources = await openResources(examples, options);
  const phrases = examples.filter(isPhrase);
  if (phrases.length === 0) return fitStage(examples, resources.lists, options);
  return fitPhrases(phrases, options, resources, await trainMessages(examples, options, resources));
}

export async function featureGroups(options: SentiklueOptions, forPhrases: boolean): Promise<string[]> {
  return groupsOf(await openResources([], options), forPhrases);
}

export async function extractFeatures(scorer: PartsReader, examples: readonly Example[]): Promise<ClassifierInput> {
  const forPhrases = scorer.has('phrase') && examples.some(isPhrase);
  const stage = scorer.section(forPhrases ? 'phrase' : 'message');
  const contexts = forPhrases ? (await openContextReader(scorer.section('message').parts))(examples) : undefined;
  const rows = extractRows(await Features.open(stage.section('features')), examples, contexts);
  return { rows, classifier: stage.section('classifier') };
}
