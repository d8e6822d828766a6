/** Builds the default model: the student of the teachers in models/teacher, and of people's labels. */

import { LABELS } from '../../../src/base/labels.js';
import { Random } from '../../../src/base/random.js';
import { compileNetwork } from '../../../src/core/network.js';
import { LearningNetwork } from '../../../src/core/network-training.js';
import type { Model } from '../../../src/model/model.js';
import { Encoder } from '../../../src/recipes/default/encoder.js';
import { DefaultScorer } from '../../../src/recipes/default/index.js';
import type { Vocabulary } from '../../../src/recipes/default/vocabulary.js';
import { scoreModel } from '../../../src/train/metrics/evaluate.js';
import { ScaleSearch } from '../../../src/train/recipes/default/calibrate.js';
import { fitNetwork, type Schedule } from '../../../src/train/recipes/default/fit.js';
import { encodeMessage, type Lesson, messageLessons } from '../../../src/train/recipes/default/lessons.js';
import { quantiseNetwork, quantiseVectors } from '../../../src/train/recipes/default/quantise.js';
import { taughtPassages, WORD_SHARDS } from '../../teacher/odds.js';
import { DEVELOPMENT_SETS, messages } from '../data.js';
import { fitPooling, longTexts } from '../pooling.js';
import { rounded, scoredFile } from '../scored.js';
import { buildCurriculum, type Teaching, wordTeachings } from './curriculum.js';
import { loadGlove } from './glove.js';
import { openTemplates } from './made-up.js';
import { learnPhrases } from './phrases.js';
import { shareRows } from './share-rows.js';
import { sourcesOf } from './sources.js';
import { startingVectors } from './vectors.js';
import { buildVocabulary, freeWords } from './vocabulary.js';
import { WordOdds } from './word-odds.js';

const SEED = 1;
/** How many of the teacher's files are learned from. */
const SHARDS = 16;
const ROW_COUNT = 6144;
/** Added to the logits. Chosen on the development sets. */
const SHIFTS = [-0.05, 0, 0.16];
const SCHEDULE: Schedule = { epochs: 1.4, batchSize: 96, weightRate: 0.006, vectorRate: 0.25, ngramRate: 0 };
const SHARED_SCHEDULE: Schedule = { ...SCHEDULE, epochs: 1, weightRate: 0.002, vectorRate: 0.04 };
const REVISION: Schedule = { ...SHARED_SCHEDULE, weightRate: 0.0003, vectorRate: 0.007 };
const REVISED_ONE_IN = 6;
/** The development sets whose labels a shipped model may learn from. */
const CALIBRATION_SETS = DEVELOPMENT_SETS.filter((name) => name.startsWith('messages/'));

function lessonsOf(teachings: readonly Teaching[], encoder: Encoder): Lesson[] {
  return teachings.map(({ text, aim }) => ({ rows: encodeMessage(encoder, text), aim }));
}

/** How much each row matters: a damped count, since a rare word says more than a common one. */
function usesOf(lessons: readonly Lesson[], rowCount: number): Float32Array {
  const counts = new Float32Array(rowCount).fill(1);
  for (const { rows } of lessons) for (const row of rows) counts[row]++;
  return counts.map((count) => count ** 0.75);
}

/** Learns with a row for each word, lets like words share rows, and goes on learning. */
async function learnMessages(
  full: Vocabulary,
  vectors: Float32Array,
  lessons: Lesson[],
  random: Random,
): Promise<{ vocabulary: Vocabulary; network: LearningNetwork }> {
  const first = await LearningNetwork.create(vectors);
  first.randomiseFilters(random);
  first.randomiseHead(random);
  fitNetwork(first, lessons, SCHEDULE, random);

  const shared = shareRows(first, usesOf(lessons, full.rowCount), full.fixedRows, ROW_COUNT);
  const newRow = (row: number): number => shared.newRowOf[row];
  const network = await LearningNetwork.create(shared.vectors);
  network.setWeights(first.weights);
  fitNetwork(
    network,
    lessons.map(({ rows, aim }) => ({ rows: rows.map(newRow), aim })),
    SHARED_SCHEDULE,
    random,
  );
  return { vocabulary: { ...full, rows: full.rows.map(newRow), rowCount: ROW_COUNT }, network };
}

/** A last short pass, over the idioms and a sample of all the rest. */
async function revise(
  learned: LearningNetwork,
  encoder: Encoder,
  all: readonly Teaching[],
  idioms: readonly Teaching[],
): Promise<LearningNetwork> {
  const network = await LearningNetwork.create(learned.vectors);
  network.setWeights(learned.weights);
  const teachings = [...all.filter((_, index) => index % REVISED_ONE_IN === 0), ...idioms, ...idioms];
  fitNetwork(network, lessonsOf(teachings, encoder), REVISION, new Random(SEED));
  return network;
}

function developmentScores(model: Model): Record<string, number> {
  return Object.fromEntries(
    DEVELOPMENT_SETS.map((name) => [`${name} macroRecall`, rounded(scoreModel(model, messages(name)).macroRecall)]),
  );
}

export async function build(): Promise<Uint8Array> {
  const random = new Random(SEED);
  const glove = await loadGlove();
  const judged = taughtPassages(SHARDS);
  const passages = judged.filter(({ shard }) => shard >= WORD_SHARDS);
  const wordOdds = new WordOdds(
    judged.filter(({ shard }) => shard < WORD_SHARDS),
    glove,
  );
  const { texts, madeUpTexts, teachings, idioms, counts } = buildCurriculum(passages, random);
  const full = buildVocabulary(texts, madeUpTexts, glove, wordOdds);
  const all = [...teachings, ...wordTeachings(freeWords(full), wordOdds, random)];
  const lessons = lessonsOf(all, await Encoder.open(full));

  const learned = await learnMessages(full, startingVectors(full, glove, wordOdds), lessons, random);
  const { vocabulary } = learned;
  const encoder = await Encoder.open(vocabulary);
  const network = await revise(learned.network, encoder, all, idioms);
  const heldOut = CALIBRATION_SETS.flatMap((name) => messageLessons(encoder, messages(name)));
  const scale = (await new ScaleSearch().add(network, heldOut)).best;
  const model = {
    vocabulary,
    vectors: quantiseVectors(network),
    message: quantiseNetwork(network, { scale, shifts: SHIFTS }),
  };
  const long = longTexts(openTemplates(passages, random), random);
  const scorer = {
    ...model,
    phrase: await learnPhrases(model, [...texts, ...madeUpTexts], random),
    wholePhraseIsMessage: true,
    pooling: fitPooling(new DefaultScorer(await compileNetwork(), model), long),
  };

  const provenance = { sources: sourcesOf(counts), seed: SEED, settings: { ...SCHEDULE, scale } };
  console.error(counts, { words: full.rows.length, scale }, scorer.pooling);
  return scoredFile({ recipe: 'default', labels: [...LABELS], provenance }, scorer, developmentScores);
}
