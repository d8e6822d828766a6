/** Teaches one network, of messages or of phrases, and calibrates it. */
import { LABELS, type Label } from '../../../base/labels.js';
import { Random } from '../../../base/random.js';
import type { NetworkParts, Quantised } from '../../../core/network.js';
import { LearningNetwork } from '../../../core/network-training.js';
import { classesOf } from '../../examples.js';
import { groupBy } from '../../folds.js';
import { type ProgressOptions, startStage } from '../../progress.js';
import { ScaleSearch } from './calibrate.js';
import { fitNetwork, type Schedule } from './fit.js';
import type { LabelledLesson, Lesson } from './lessons.js';
import { quantiseNetwork, quantiseVectors, restore } from './quantise.js';

/** A new head needs this many steps, however few the examples. */
const LEAST_LESSONS_SEEN = 4000;
/** Calibration holds out one text in five, and further fifths in turn until it has enough. */
const FOLDS = 5;
const HELD_OUT_TEXTS = { least: 40, most: 2000 };
/** Added to the logit of a class that the network must never give. */
const NEVER = -1e4;

/** What a network starts from, and how it is to learn. */
export interface Course extends ProgressOptions {
  vectors: Float32Array;
  network: NetworkParts;
  /** Whether the decisions of `network` are kept, or only its filters. */
  adapts: boolean;
  /** The classes that the model will have. */
  labels: readonly Label[];
  schedule: Schedule;
  seed: number;
  epochs?: number;
}

function isBarred(bias: number): boolean {
  return bias < NEVER / 2;
}

/** The network before it learns, with no class barred, and the classes that it has a true opinion of. */
async function prepare(course: Course, random: Random): Promise<{ network: LearningNetwork; known: Label[] }> {
  const network = await LearningNetwork.create(course.vectors);
  network.setWeights(course.network.weights);
  if (!course.adapts) {
    network.randomiseHead(random);
    return { network, known: [] };
  }
  const biases = network.outputBiases();
  network.setWeights(
    network.adjustedWeights(
      1,
      biases.map((bias) => (isBarred(bias) ? -NEVER : 0)),
    ),
  );
  if (course.network.ngrams) network.ngrams.set(restore(course.network.ngrams));
  return { network, known: LABELS.filter((_, label) => !isBarred(biases[label])) };
}

async function learn(course: Course, lessons: readonly Lesson[], stage: string): ReturnType<typeof prepare> {
  const random = new Random(course.seed);
  const prepared = await prepare(course, random);
  if (lessons.length === 0) return prepared;
  const enough = course.adapts ? 0 : LEAST_LESSONS_SEEN / lessons.length;
  const epochs = course.epochs ?? Math.max(course.schedule.epochs, enough);
  const passes = Math.ceil(Math.ceil(epochs * lessons.length) / lessons.length);
  const onEpoch = startStage(stage, passes, course.onProgress);
  fitNetwork(prepared.network, lessons, { ...course.schedule, epochs }, random, onEpoch);
  return prepared;
}

/** How far the network may be trusted, by trials that hold texts out. Each of `texts` is the lessons of one. */
async function calibrate(course: Course, texts: Lesson[][]): Promise<number> {
  const foldSize = Math.min(Math.floor(texts.length / FOLDS), HELD_OUT_TEXTS.most);
  const sample = texts.slice(0, FOLDS * foldSize);
  const search = new ScaleSearch();
  for (let first = 0; first < HELD_OUT_TEXTS.least; first += foldSize) {
    const { network } = await learn(course, sample.toSpliced(first, foldSize).flat(), 'calibration');
    await search.add(network, sample.slice(first, first + foldSize).flat());
  }
  return search.best;
}

export async function teach(
  course: Course,
  lessons: readonly LabelledLesson[],
): Promise<{ vectors: Quantised; network: NetworkParts }> {
  // A text's repeats are held out with it, or the trials would be scored on what they learned.
  const texts = new Random(course.seed).shuffle(groupBy(lessons, ({ text }) => text));
  const scale = texts.length >= HELD_OUT_TEXTS.least ? await calibrate(course, texts) : 1;
  const { network, known } = await learn(course, texts.flat(), 'learning');
  const given = [...known, ...classesOf(lessons)].filter((label) => course.labels.includes(label));
  const shifts = LABELS.map((label) => (given.includes(label) ? 0 : NEVER));
  return { vectors: quantiseVectors(network), network: quantiseNetwork(network, { scale, shifts }) };
}
