/** Trains SentiKLUE with the research lexica, and scores it. */

import { researchLexica } from '../models/build/lexica.js';
import { TEST_SETS, type TestSet, testSet, trainingSet } from '../models/build/sentiklue/corpora.js';
import { listsWith } from '../models/build/sentiklue/lists.js';
import { CLASS_COUNT, type Example } from '../src/base/labels.js';
import { Random } from '../src/base/random.js';
import { labelsOf } from '../src/train/examples.js';
import { foldsOf, indicesWhere } from '../src/train/folds.js';
import { fitClassifier } from '../src/train/learners/index.js';
import { predictRows } from '../src/train/learners/rows.js';
import { type Evaluation, evaluatePredictions } from '../src/train/metrics/evaluate.js';
import { holdOutContexts, openContextReader } from '../src/train/recipes/sentiklue/context.js';
import { trainStage } from '../src/train/recipes/sentiklue/index.js';
import { learnerFor, type SentiklueOptions, type Task } from '../src/train/recipes/sentiklue/options.js';
import { extractRows, fitStage } from '../src/train/recipes/sentiklue/stage.js';
import type { WordList } from '../src/train/recipes/sentiklue/word-lists.js';

/** As in the paper, a label is the learner's own decision, and only the frequency thresholds leave words out. */
const AS_PUBLISHED: SentiklueOptions = { calibration: 'temperature', keepRareWords: true };
const SEED = 1;

interface Corpus {
  examples: Example[];
  /** For phrases, their messages' probabilities. */
  contexts?: Float64Array;
}

interface Answers {
  examples: Example[];
  probabilities: Float64Array;
}

/** The paper's development set is the test data of 2013, and its gold standard is all five test sets. */
export const SUBSETS = {
  DEV: ['SMS 2013', 'Twitter 2013'],
  ...(Object.fromEntries(Object.keys(TEST_SETS).map((name) => [name, [name]])) as Record<TestSet, TestSet[]>),
  GOLD: Object.keys(TEST_SETS) as TestSet[],
} satisfies Record<string, TestSet[]>;
export type Subset = keyof typeof SUBSETS;

function pick(triples: Float64Array, chosen: number[]): Float64Array {
  return new Float64Array(chosen.flatMap((row) => [...triples.subarray(CLASS_COUNT * row, CLASS_COUNT * (row + 1))]));
}

function select({ examples, contexts }: Corpus, chosen: number[]): Corpus {
  return { examples: chosen.map((index) => examples[index]), contexts: contexts && pick(contexts, chosen) };
}

function measure(parts: Answers[], resamples = 1): Evaluation {
  const labels = labelsOf(parts.flatMap(({ examples }) => examples));
  const probabilities = new Float64Array(parts.flatMap((answers) => [...answers.probabilities]));
  return evaluatePredictions(labels, probabilities, { resamples });
}

/** A system's scores on a subset of the test data, with bootstrap intervals if `resamples` is given. */
export type Scores = (subset: Subset, resamples?: number) => Evaluation;

/** One subtask's data. Its methods take the options that shape the features, and the learners to try on them. */
export class Experiment {
  private constructor(
    readonly task: Task,
    private readonly lists: WordList[],
    private readonly training: Corpus,
    private readonly tests: Corpus[],
  ) {}

  /** Subtasks B and A. Every system of A has its context from the paper's system for B. */
  static async openBoth(): Promise<Experiment[]> {
    const lists = await listsWith(
      await researchLexica('afinn', 'bingliu', 'mpqa', 'sentiwords', 'sentiment140', 'nrc-hashtag'),
    );
    const [messages, phrases] = [trainingSet('message'), trainingSet('phrase')];
    const message = await trainStage(await fitStage(messages, lists, AS_PUBLISHED), messages);
    const readContexts = await openContextReader(message.parts);
    const contexts = readContexts(phrases);
    await holdOutContexts(contexts, phrases, messages, message.fitted);
    const messageTests = SUBSETS.GOLD.map((name) => ({ examples: testSet('message', name) }));
    const phraseTests = SUBSETS.GOLD.map((name) => testSet('phrase', name));
    return [
      new Experiment('message', lists, { examples: messages }, messageTests),
      new Experiment(
        'phrase',
        lists,
        { examples: phrases, contexts },
        phraseTests.map((examples) => ({ examples, contexts: readContexts(examples) })),
      ),
    ];
  }

  /** Trains on all the training data, and scores the test sets. */
  async test(options: SentiklueOptions, learners: SentiklueOptions[] = [{}]): Promise<Scores[]> {
    const byLearner = await this.answer(this.training, this.tests, options, learners);
    return byLearner.map((answers) => (subset, resamples) => {
      const chosen = SUBSETS[subset].map((name) => answers[SUBSETS.GOLD.indexOf(name)]);
      return measure(chosen, resamples);
    });
  }

  /** Cross-validates on the training data, or on `rows` of it. Features are fitted anew for each fold. */
  async crossValidate(
    options: SentiklueOptions,
    learners: SentiklueOptions[],
    foldCount: number,
    rows?: number,
  ): Promise<Evaluation[]> {
    const all = [...this.training.examples.keys()];
    const corpus = select(this.training, rows ? new Random(SEED).shuffle(all).slice(0, rows) : all);
    const folds = foldsOf(corpus.examples, foldCount, SEED);
    const byFold: Answers[][][] = [];
    for (let fold = 0; fold < foldCount; fold++) {
      const kept = indicesWhere(folds.length, (row) => folds[row] !== fold);
      const heldOut = indicesWhere(folds.length, (row) => folds[row] === fold);
      byFold.push(await this.answer(select(corpus, kept), [select(corpus, heldOut)], options, learners));
    }
    return learners.map((_, learner) => measure(byFold.flatMap((byLearner) => byLearner[learner])));
  }

  /** Each learner's answers on each of `tests`. The features are extracted once for all the learners. */
  private async answer(
    training: Corpus,
    tests: Corpus[],
    options: SentiklueOptions,
    learners: SentiklueOptions[],
  ): Promise<Answers[][]> {
    const { features, rows } = await fitStage(
      training.examples,
      this.lists,
      { ...AS_PUBLISHED, ...options },
      training.contexts,
    );
    const testRows = tests.map(({ examples, contexts }) => extractRows(features, examples, contexts));
    const byLearner: Answers[][] = [];
    for (const learner of learners) {
      const settings = learnerFor(this.task, rows.count, { ...AS_PUBLISHED, ...options, ...learner });
      const classifier = await fitClassifier(rows, labelsOf(training.examples), settings, { labelsOnly: true });
      const answers = tests.map(async ({ examples }, index) => {
        return { examples, probabilities: await predictRows(classifier, testRows[index]) };
      });
      byLearner.push(await Promise.all(answers));
    }
    return byLearner;
  }
}
