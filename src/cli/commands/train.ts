import { Command } from 'commander';
import { UsageError } from '../../base/errors.js';
import type { Example } from '../../base/labels.js';
import { RECIPES } from '../../base/shipped.js';
import type { Model } from '../../model/model.js';
import { counted } from '../../report/numbers.js';
import { holdOutTable } from '../../report/score-tables.js';
import { textTable } from '../../report/terminal.js';
import { isPhrase } from '../../train/examples.js';
import { hasPhraseClassifier } from '../../train/export/index.js';
import * as training from '../../train/index.js';
import { makePlan } from '../../train/plan.js';
import { readExamples, readSentences, readText } from '../io/examples.js';
import { inform } from '../io/messages.js';
import { isStandardOutput } from '../io/output-paths.js';
import { writeWhole } from '../io/sink.js';
import { describeModel } from '../model.js';
import { example, withLabelledInputOptions, withQuietOption } from '../options.js';
import {
  realNumber,
  TRAINER_FLAGS,
  withAdaptationOptions,
  withLearnerOptions,
  withRecipeOptions,
} from '../recipe-options.js';
import {
  checkTrainingPaths,
  type ExperimentFlags,
  onTrainingProgress,
  refuseFeatureFlags,
  refuseFlags,
  trainerOptions,
} from '../training.js';

export function command(): Command {
  const command = new Command('train')
    .summary('train a model on labelled texts, or adapt one')
    .description('Train a model on labelled messages or phrases, or a part-of-speech tagger on CoNLL files.');
  withAdaptationOptions(withRecipeOptions(command, [...RECIPES, 'tagger']))
    .option('--hold-out <share>', 'with --from: the share that is scored before and after (default: 0.1)', realNumber)
    .option('--clusters <file>', "tagger: word clusters in ARK's format");
  withQuietOption(withLabelledInputOptions(command))
    .requiredOption('-o, --out <file>', 'the model file to write')
    .option('--export-features <file>', "also write the examples' features as a LIBSVM data file")
    .option('--export-libsvm <file>', 'also write an rbf-svm model as a LIBSVM model file');
  return example(
    withLearnerOptions(command),
    'sentiwasm train tickets.csv --from default --out tickets.swm',
    'sentiwasm train train.tsv --recipe sentistorm --lexicon AFINN-111.txt --out storm.swm',
    'sentiwasm train oct27.conll --recipe tagger --out tagger.swm',
  ).action(train);
}

type TrainFlags = ExperimentFlags & {
  out: string;
  seed?: number;
  epochs?: number;
  clusters?: string;
  keepRareWords?: boolean;
  exportFeatures?: string;
  exportLibsvm?: string;
};

const EXPORT_FLAGS = ['exportFeatures', 'exportLibsvm'];
const TAGGER_FLAGS = ['recipe', 'seed', 'epochs', 'keepRareWords'];

async function train(files: string[], flags: TrainFlags): Promise<void> {
  const paths = checkTrainingPaths(files, flags, 'model');
  if (isStandardOutput(flags.out)) throw new UsageError('--out must name a file: a model is binary');
  await (flags.recipe === 'tagger' ? trainTagger(paths, flags) : trainModel(paths, flags));
}

async function trainModel(paths: string[], flags: TrainFlags): Promise<void> {
  refuseFlags(flags, ['clusters'], 'needs --recipe tagger');
  refuseFeatureFlags(flags, EXPORT_FLAGS);
  const options = await trainerOptions(flags);
  // A wrong option is refused before the files are read.
  const { recipe } = await makePlan(options);
  const { examples } = await readExamples(paths, flags);
  let report: training.HoldOutReport | undefined;
  const onHoldOut = (scores: training.HoldOutReport): void => {
    report = scores;
  };
  const model = await training.train(examples, { ...options, onHoldOut, onProgress: onTrainingProgress });
  const exports = await exportsOf(model, examples, flags);
  const origin =
    flags.from === undefined ? `of the ${recipe} recipe` : `adapted from ${describeModel({ model: flags.from })}`;
  await save(flags.out, model.toBytes(), `model ${origin}`);
  for (const [path, text] of exports) await writeWhole(path, text);
  if (report) await writeWhole(undefined, textTable(holdOutTable(report)));
  else if (flags.from !== undefined) inform('No examples were held out, so there are no scores before and after.');
}

/** They are made before anything is written, so that a run which fails changes no file. */
async function exportsOf(model: Model, examples: Example[], flags: TrainFlags): Promise<Map<string, string>> {
  // A model that learned from both kinds is exported as its phrase classifier.
  const phrases = examples.some(isPhrase) && hasPhraseClassifier(model);
  const exports = new Map<string, string>();
  if (flags.exportFeatures !== undefined) {
    exports.set(
      flags.exportFeatures,
      await training.exportFeatures(model, phrases ? examples.filter(isPhrase) : examples),
    );
  }
  if (flags.exportLibsvm !== undefined)
    exports.set(flags.exportLibsvm, await training.exportLibsvmModel(model, { phrases }));
  return exports;
}

async function trainTagger(paths: string[], flags: TrainFlags): Promise<void> {
  const foreign = TRAINER_FLAGS.filter((name) => !TAGGER_FLAGS.includes(name));
  refuseFlags(flags, [...foreign, ...EXPORT_FLAGS, 'from', 'lexicon', 'skipBad'], 'does not go with --recipe tagger');
  const sentences = await readSentences(paths, flags);
  inform(counted(sentences.length, 'tagged message'));
  const clusters = flags.clusters === undefined ? undefined : await readText(flags.clusters);
  const { seed, epochs, keepRareWords } = flags;
  const tagger = await training.trainTagger(sentences, {
    clusters,
    seed,
    epochs,
    keepRareWords,
    onProgress: onTrainingProgress,
  });
  await save(flags.out, tagger.toBytes(), 'tagger');
}

async function save(path: string, bytes: Uint8Array, what: string): Promise<void> {
  await writeWhole(path, bytes);
  inform(`Wrote a ${what} to ${path} (${counted(bytes.length, 'byte')})`);
}
