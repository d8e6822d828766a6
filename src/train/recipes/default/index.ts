/** Trains the `default` recipe on a user's labels, starting from what a default model already knows of words. */
import type { Example } from '../../../base/labels.js';
import { load } from '../../../model/load.js';
import type { Model } from '../../../model/model.js';
import { Encoder } from '../../../recipes/default/encoder.js';
import { type DefaultModel, readDefaultModel } from '../../../recipes/default/index.js';
import { classesOf, isPhrase } from '../../examples.js';
import { integerFrom, type OptionRules } from '../../option-rules.js';
import type { ProgressOptions } from '../../progress.js';
import type { TrainedScorer } from '../trainer.js';
import type { Schedule } from './fit.js';
import { messageLessons, PHRASE_SCHEDULE, phraseLessons } from './lessons.js';
import { addNewWords } from './new-words.js';
import { restore } from './quantise.js';
import { teach } from './teach.js';

export interface DefaultOptions {
  /** Passes over the examples. By default 4; more when a new model has fewer than 1,000 examples. */
  epochs?: number;
}

export const OPTION_RULES: OptionRules = { epochs: integerFrom(1, 1000) };
export const LEARNS_PHRASES = true;

const SCHEDULE: Schedule = { epochs: 4, batchSize: 16, weightRate: 0.002, vectorRate: 0.1, ngramRate: 0 };

export async function trainScorer(
  examples: readonly Example[],
  { from, seed, epochs, onProgress }: DefaultOptions & ProgressOptions & { seed: number; from?: Model },
): Promise<TrainedScorer> {
  const { info, file } = from ?? (await load('default'));
  const base = readDefaultModel(file.section('scorer'));
  const common = { labels: from ? info.labels : classesOf(examples), seed, epochs, onProgress };
  const messages = examples.filter((example) => !isPhrase(example));
  const phrases = examples.filter(isPhrase);

  const { vocabulary, vectors } = await addNewWords(base.vocabulary, restore(base.vectors), examples);
  // With phrases alone, whole messages are scored as the base scores them.
  const adapts = from !== undefined || messages.length === 0;
  const taught = await teach(
    { ...common, vectors, network: base.message, adapts, schedule: SCHEDULE },
    messageLessons(await Encoder.open(vocabulary), messages),
  );
  const model: DefaultModel = { vocabulary, vectors: taught.vectors, message: taught.network };

  let phrase = from && base.phrase;
  if (phrases.length > 0) {
    const start = { vectors: restore(model.vectors), network: base.phrase ?? base.message, adapts: from !== undefined };
    const course = { ...common, ...start, schedule: PHRASE_SCHEDULE };
    phrase = (await teach(course, await phraseLessons(model, phrases))).network;
  }
  // With phrases alone, the user's labels reach only the phrases' network.
  const wholePhraseIsMessage = base.wholePhraseIsMessage && messages.length > 0;
  return {
    scorer: { ...model, phrase, wholePhraseIsMessage, pooling: base.pooling },
    sources: from ? [] : info.provenance.sources,
    settings: epochs === undefined ? {} : { epochs },
  };
}
