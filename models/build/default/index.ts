/** Builds the default model: the student of the teacher in models/teacher, and of people's labels. */
import { LABELS } from '../../../src/base/labels.js';
import { Random } from '../../../src/base/random.js';
import type { NetworkParts } from '../../../src/core/network.js';
import { LearningNetwork } from '../../../src/core/network-training.js';
import { createModel } from '../../../src/model/load.js';
import { Encoder } from '../../../src/recipes/default/encoder.js';
import type { DefaultModel } from '../../../src/recipes/default/index.js';
import { bestScale } from '../../../src/train/default/calibrate.js';
import { fitNetwork, type Schedule } from '../../../src/train/default/fit.js';
import { aimsOfSource, encodeMessage, type Lesson } from '../../../src/train/default/lessons.js';
import { phraseLessons } from '../../../src/train/default/phrases.js';
import { quantiseNetwork, quantiseVectors, restore } from '../../../src/train/default/quantise.js';
import { scoreModel } from '../../../src/train/evaluate.js';
import { messages, phrases } from '../data.js';
import { buildCurriculum, notHeldOut, wordTeachings } from './curriculum.js';
import { loadGlove } from './glove.js';
import { sourcesOf } from './sources.js';
import { startingVectors } from './vectors.js';
import { buildVocabulary } from './vocabulary.js';

const SEED = 1;
const SCHEDULE: Schedule = { epochs: 2, batchSize: 64, weightRate: 0.004, vectorRate: 0.1, ngramRate: 0.02 };
const PHRASE_SCHEDULE: Schedule = { epochs: 4, batchSize: 16, weightRate: 0.002, vectorRate: 0, ngramRate: 0.2 };
export const DEVELOPMENT_SETS = [
  'messages/semeval2016/devtest',
  'messages/goemotions/dev',
  'evaluation-only/mozetic',
  'evaluation-only/brands',
  'evaluation-only/tweets-2009',
];

function developmentLessons(encoder: Encoder): Lesson[] {
  return DEVELOPMENT_SETS.slice(0, 2).flatMap((name) => {
    const examples = messages(name);
    const aimOf = aimsOfSource(examples);
    return examples.map((example) => ({ rows: encodeMessage(encoder, example.text), aim: aimOf(example) }));
  });
}

async function learnPhrases(model: DefaultModel, random: Random): Promise<NetworkParts> {
  const isFree = notHeldOut();
  const examples = phrases('phrases/semeval2013/train', 'phrases/semeval2013/dev').filter(({ text }) => isFree(text));
  const network = await LearningNetwork.create(restore(model.vectors));
  network.setWeights(model.message.weights);
  fitNetwork(network, await phraseLessons(model, examples), PHRASE_SCHEDULE, random);
  return quantiseNetwork(network);
}

export async function build(): Promise<Uint8Array> {
  const random = new Random(SEED);
  const glove = await loadGlove();
  const { texts, teachings, counts } = buildCurriculum(random);
  const vocabulary = buildVocabulary(texts, glove);
  const encoder = new Encoder(vocabulary);
  const words = Array.from({ length: vocabulary.table.size }, (_, id) => vocabulary.table.word(id));
  const lessons = [...teachings, ...wordTeachings(words)].map(({ text, aim }) => ({
    rows: encodeMessage(encoder, text),
    aim,
  }));

  const network = await LearningNetwork.create(startingVectors(vocabulary, glove));
  network.randomiseFilters(random);
  network.randomiseHead(random);
  fitNetwork(network, lessons, SCHEDULE, random);
  const scale = await bestScale(network, developmentLessons(encoder));
  const model = {
    vocabulary,
    vectors: quantiseVectors(network),
    message: quantiseNetwork(network, { scale, shifts: [] }),
  };
  const scorer = { ...model, vocabulary: vocabulary.parts, phrase: await learnPhrases(model, random) };

  const provenance = { sources: sourcesOf(counts), seed: SEED, settings: { ...SCHEDULE, scale } };
  const info = { recipe: 'default' as const, labels: [...LABELS], provenance };
  const unscored = await createModel(info, scorer);
  const scores = Object.fromEntries(
    DEVELOPMENT_SETS.map((name) => [
      `${name} macroRecall`,
      Number(scoreModel(unscored, messages(name)).macroRecall.toFixed(4)),
    ]),
  );
  console.error(counts, { words: words.length, scale }, scores);
  return (await createModel({ ...info, provenance: { ...provenance, scores } }, scorer)).toBytes();
}
