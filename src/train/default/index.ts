/** Trains the `default` recipe on a user's labels, starting from what a default model already knows of words. */
import { type Example, LABELS, type Label } from '../../base/labels.js';
import { Random } from '../../base/random.js';
import type { NetworkParts } from '../../core/network.js';
import { LearningNetwork } from '../../core/network-training.js';
import { load } from '../../model/load.js';
import type { Model } from '../../model/model.js';
import { Encoder } from '../../recipes/default/encoder.js';
import { type DefaultModel, readDefaultModel } from '../../recipes/default/index.js';
import { integerFrom, type OptionRules } from '../option-rules.js';
import type { TrainedScorer } from '../recipe-trainer.js';
import { bestScale } from './calibrate.js';
import { fitNetwork, type Schedule } from './fit.js';
import { aimsOfSource, encodeMessage, type Lesson } from './lessons.js';
import { addNewWords } from './new-words.js';
import { PHRASE_SCHEDULE, phraseLessons } from './phrases.js';
import { quantiseNetwork, quantiseVectors, restore } from './quantise.js';

export interface DefaultOptions {
  /** Passes over the examples. By default 4; more when a new model has fewer than 1,000 examples. */
  epochs?: number;
}

export const OPTION_RULES: OptionRules = { epochs: integerFrom(1, 1000) };
export const LEARNS_PHRASES = true;

const SCHEDULE: Schedule = { epochs: 4, batchSize: 16, weightRate: 0.002, vectorRate: 0.1, ngramRate: 0 };
/** A new head needs this many steps, however few the examples. */
const LEAST_LESSONS_SEEN = 4000;
/** Calibration holds out one lesson in five, if that makes enough of them. */
const CALIBRATION_SHARE = 0.2;
const CALIBRATION_LESSONS = { least: 40, most: 2000 };
/** Added to the logit of a class that the model must never give. */
const NEVER = -1e4;

/** What one network starts from, and how it is to learn. */
interface Start {
  vectors: Float32Array;
  network: NetworkParts;
  /** The classes that `network` gives, and those that the new one will. */
  oldLabels: readonly Label[];
  labels: readonly Label[];
  /** Whether the decisions of `network` are kept, or only its filters. */
  adapts: boolean;
  seed: number;
  epochs?: number;
}

export async function trainScorer(
  examples: readonly Example[],
  options: DefaultOptions & { seed: number; from?: Model },
): Promise<TrainedScorer> {
  const { from, seed, epochs } = options;
  const baseModel = from ?? (await load('default'));
  const base = readDefaultModel(baseModel.file.section('scorer'));
  const oldLabels = baseModel.info.labels;
  const labels = from ? oldLabels : LABELS.filter((label) => examples.some((example) => example.label === label));
  const common = { oldLabels, labels, adapts: from !== undefined, seed, epochs };
  const messages = examples.filter((example) => example.start === undefined);
  const phrases = examples.filter((example) => example.start !== undefined);

  const { vocabulary, vectors } = addNewWords(
    base.vocabulary,
    restore(base.vectors),
    examples.map(({ text, start, end }) => text.slice(start, end)),
  );
  const encoder = new Encoder(vocabulary);
  const aimOf = aimsOfSource(messages);
  const lessons = messages.map((example) => ({ rows: encodeMessage(encoder, example.text), aim: aimOf(example) }));
  // With phrases alone, whole messages are scored as the base scores them.
  const start = { ...common, vectors, network: base.message, adapts: common.adapts || messages.length === 0 };
  const model: DefaultModel = { vocabulary, ...(await teach(start, lessons, SCHEDULE)) };

  let phrase = from && base.phrase;
  if (phrases.length > 0) {
    const phraseStart = { ...common, vectors: restore(model.vectors), network: base.phrase ?? base.message };
    phrase = (await teach(phraseStart, await phraseLessons(model, phrases), PHRASE_SCHEDULE)).message;
  }
  return {
    scorer: { vocabulary: vocabulary.parts, vectors: model.vectors, message: model.message, phrase },
    sources: from ? [] : baseModel.info.provenance.sources,
    settings: epochs === undefined ? {} : { epochs },
  };
}

function barring(labels: readonly Label[], shift: number): number[] {
  return LABELS.map((label) => (labels.includes(label) ? 0 : shift));
}

async function learnFrom(start: Start, lessons: readonly Lesson[], rates: Schedule): Promise<LearningNetwork> {
  const random = new Random(start.seed);
  const network = await LearningNetwork.create(start.vectors);
  network.setWeights(start.network.weights);
  if (start.adapts) {
    network.setWeights(network.adjustedWeights(1, barring(start.oldLabels, -NEVER)));
    if (start.network.ngrams) network.ngrams.set(restore(start.network.ngrams));
  } else {
    network.randomiseHead(random);
  }
  const enough = start.adapts ? 0 : LEAST_LESSONS_SEEN / Math.max(lessons.length, 1);
  fitNetwork(network, lessons, { ...rates, epochs: start.epochs ?? Math.max(rates.epochs, enough) }, random);
  return network;
}

/** Learns twice: first with some lessons held out, to see how far the network may be trusted, and then from all. */
async function teach(
  start: Start,
  lessons: Lesson[],
  rates: Schedule,
): Promise<Pick<DefaultModel, 'vectors' | 'message'>> {
  const heldOut = Math.min(Math.floor(CALIBRATION_SHARE * lessons.length), CALIBRATION_LESSONS.most);
  let scale = 1;
  if (heldOut >= CALIBRATION_LESSONS.least) {
    new Random(start.seed).shuffle(lessons);
    const trial = await learnFrom(start, lessons.slice(heldOut, heldOut / CALIBRATION_SHARE), rates);
    scale = await bestScale(trial, lessons.slice(0, heldOut));
  }
  const network = await learnFrom(start, lessons, rates);
  return {
    vectors: quantiseVectors(network),
    message: quantiseNetwork(network, { scale, shifts: barring(start.labels, NEVER) }),
  };
}
